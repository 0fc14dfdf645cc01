package dev.udfkit.testkit.internal.laws.environment;

import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.Site;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The clock that rewritten code reads in the other JVM. It runs, but from a chosen time. */
public final class ShiftedClock {
    private static volatile Duration shift = Duration.ZERO;

    private ShiftedClock() {}

    public static long millis() {
        return System.currentTimeMillis() + shift.toMillis();
    }

    public static Clock in(ZoneId zone) {
        return shifted(Clock.system(zone));
    }

    public static Clock inDefaultZone() {
        return in(ZoneId.systemDefault());
    }

    public static Clock shifted(Clock system) {
        return Clock.offset(system, shift);
    }

    public static void set(Calendar justMade) {
        justMade.setTimeInMillis(millis());
    }

    static void startAt(Instant time) {
        shift = Duration.between(Instant.now(), time);
    }

    /** Makes a method read this clock wherever it reads the system's. */
    static void install(MethodCode method) {
        Set<Site> constructions = method.constructions();
        for (Site site : method.sites) {
            if (site.isCall() && site.call().owner.startsWith("java/")) {
                redirect(site, constructions.contains(site));
            }
        }
    }

    private static void redirect(Site site, boolean constructs) {
        InsnList code = site.method.node.instructions;
        MethodInsnNode call = site.call();
        if (site.calls(TimeCalls.MILLIS)) {
            code.set(call, callTo("millis", "()J"));
        } else if (site.calls(TimeCalls.NEW_DATE)) {
            code.insertBefore(call, callTo("millis", "()J"));
            call.desc = "(J)V";
        } else if (site.calls(TimeCalls.NOW)) {
            code.insertBefore(
                    call,
                    call.desc.startsWith("()")
                            ? callTo("inDefaultZone", "()Ljava/time/Clock;")
                            : callTo("in", "(Ljava/time/ZoneId;)Ljava/time/Clock;"));
            call.desc = "(Ljava/time/Clock;)" + Type.getReturnType(call.desc).getDescriptor();
        } else if (site.calls(TimeCalls.INSTANT_SOURCE)) {
            // Every Clock is one.
            code.set(call, callTo("inDefaultZone", "()Ljava/time/Clock;"));
        } else if (site.calls(TimeCalls.SYSTEM_CLOCK)) {
            code.insert(call, callTo("shifted", "(Ljava/time/Clock;)Ljava/time/Clock;"));
        } else if (site.calls(TimeCalls.NEW_CALENDAR)
                && (constructs || site.opcode() == Opcodes.INVOKESTATIC)) {
            code.insert(call, callTo("set", "(Ljava/util/Calendar;)V"));
            code.insert(call, new InsnNode(Opcodes.DUP));
        }
    }

    private static MethodInsnNode callTo(String name, String descriptor) {
        return new MethodInsnNode(
                Opcodes.INVOKESTATIC, Type.getInternalName(ShiftedClock.class), name, descriptor);
    }
}
