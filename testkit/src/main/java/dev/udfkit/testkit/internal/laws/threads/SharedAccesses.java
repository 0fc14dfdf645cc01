package dev.udfkit.testkit.internal.laws.threads;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.code.watch.Watcher;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * Follows which objects threads may share, and stops a thread where it is about to use one. That is
 * a guess, but it only picks where threads take turns: no finding rests on it.
 */
final class SharedAccesses implements Watcher {
    /** Beyond this, more objects would only be the contents of a large table. */
    private static final int MOST_OBJECTS = 100_000;

    /** A function that computes a lot runs unwatched after so many. */
    private static final int MOST_ACCESSES = 300_000;

    private final AtomicInteger accesses = new AtomicInteger();
    private final FunctionCode code;
    private final ThreadScheduler scheduler;
    private final boolean hasCallbacks;
    private final Set<Object> shared = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Object> written = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Site, Boolean> variable = new HashMap<>();

    /** With callbacks, the fields of one instance are shared too. */
    SharedAccesses(FunctionCode code, ThreadScheduler scheduler, boolean hasCallbacks) {
        this.code = code;
        this.scheduler = scheduler;
        this.hasCallbacks = hasCallbacks;
    }

    @Override
    public void before(Site site, @Nullable Object[] operands) {
        if (!isWatching()) {
            return;
        }
        accesses.incrementAndGet();
        if (matters(site, operands)) {
            Object first = operands.length == 0 ? null : operands[0];
            scheduler.await(
                    site, first != null && Sharing.isUnsafeWrite(site, first) ? first : null);
        }
    }

    @Override
    public void after(Site site, @Nullable Object[] operands, Object result) {
        if (isWatching() && yieldsShared(site, operands)) {
            share(result);
        }
    }

    private boolean isWatching() {
        return scheduler.isOn() && accesses.get() < MOST_ACCESSES;
    }

    private boolean yieldsShared(Site site, @Nullable Object[] operands) {
        return site.opcode() == Opcodes.GETSTATIC
                ? code.isOwn(((FieldInsnNode) site.instruction).owner)
                : operands.length > 0 && isShared(operands[0]);
    }

    private synchronized boolean matters(Site site, @Nullable Object[] operands) {
        if (site.isStaticField()) {
            Arrays.stream(operands).forEach(this::share);
            return isVariable(site);
        } else if (site.isCall()) {
            // Callbacks also share what their lambdas capture.
            return Arrays.stream(operands).anyMatch(shared::contains)
                    || (hasCallbacks
                            && site.hasReceiver()
                            && operands[0] != null
                            && Sharing.isUnsafeWrite(site, operands[0])
                            && !(operands[0] instanceof StringBuilder));
        } else if (!isShared(operands[0])) {
            return false;
        } else if (site.opcode() == Opcodes.PUTFIELD || site.writesArray()) {
            written.add(operands[0]);
            return true;
        }
        return written.contains(operands[0]) && (site.readsArray() || isVariable(site));
    }

    private synchronized boolean isShared(@Nullable Object object) {
        return shared.contains(object) || (hasCallbacks && object instanceof UserDefinedFunction);
    }

    private synchronized void share(@Nullable Object object) {
        if (object != null
                && shared.size() < MOST_OBJECTS
                && !Sharing.isHarmless(object.getClass())) {
            shared.add(object);
        }
    }

    private boolean isVariable(Site site) {
        return variable.computeIfAbsent(
                site,
                unused ->
                        code.ownField(site)
                                .filter(field -> !Modifier.isFinal(field.getModifiers()))
                                .isPresent());
    }
}
