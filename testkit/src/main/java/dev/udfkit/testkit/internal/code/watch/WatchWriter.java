package dev.udfkit.testkit.internal.code.watch;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.Rewriter;
import dev.udfkit.testkit.internal.code.Site;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Surrounds the calls and accesses of a method with calls to {@link WatchHooks}. */
final class WatchWriter implements Rewriter.Policy {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final String AFTER =
            "(Ljava/lang/Object;[Ljava/lang/Object;Ljava/lang/Class;I)V";
    private static final String BEFORE = "([Ljava/lang/Object;Ljava/lang/Class;I)V";

    /** In the order of the opcodes that load and store elements. */
    private static final List<Type> ELEMENTS =
            List.of(
                    Type.INT_TYPE,
                    Type.LONG_TYPE,
                    Type.FLOAT_TYPE,
                    Type.DOUBLE_TYPE,
                    OBJECT,
                    Type.INT_TYPE,
                    Type.INT_TYPE,
                    Type.INT_TYPE);

    private final Map<Integer, Site> sites = new ConcurrentHashMap<>();

    Site site(int number) {
        return requireNonNull(sites.get(number));
    }

    /**
     * The JVM runs an initializer once, and keeps other threads out meanwhile. Only a shutdown hook
     * from there matters.
     */
    @Override
    public void rewrite(MethodCode method) {
        Set<Site> constructions = method.constructions();
        for (Site site : method.sites) {
            if (site.touchesObjects()
                    && (!method.isInitializer()
                            || (site.isCall() && site.call().name.startsWith("addShutdownHook")))) {
                surround(site, sites.size(), constructions.contains(site));
                sites.put(sites.size(), site);
            }
        }
    }

    private static void surround(Site site, int number, boolean constructs) {
        MethodNode method = site.method.node;
        // A constructor may set its fields while the object cannot yet be passed on.
        if (method.name.equals("<init>") && site.opcode() == Opcodes.PUTFIELD) {
            return;
        }
        List<Type> operands = operandsOf(site);
        MethodNode before = new MethodNode();
        int[] slots = Rewriter.copyOperands(before, operands, method.maxLocals + 1);
        int[] objects =
                IntStream.range(0, slots.length).filter(i -> isObject(operands.get(i))).toArray();
        before.visitIntInsn(Opcodes.SIPUSH, objects.length);
        before.visitTypeInsn(Opcodes.ANEWARRAY, OBJECT.getInternalName());
        for (int i = 0; i < objects.length; i++) {
            before.visitInsn(Opcodes.DUP);
            before.visitIntInsn(Opcodes.SIPUSH, i);
            before.visitVarInsn(Opcodes.ALOAD, slots[objects[i]]);
            before.visitInsn(Opcodes.AASTORE);
        }
        before.visitVarInsn(Opcodes.ASTORE, method.maxLocals);
        callHook(before, "before", BEFORE, site, number);

        method.instructions.insertBefore(site.instruction, before.instructions);
        if (constructs || yieldsObject(site)) {
            MethodNode after = new MethodNode();
            after.visitInsn(Opcodes.DUP);
            callHook(after, "after", AFTER, site, number);
            method.instructions.insert(site.instruction, after.instructions);
        }
    }

    private static void callHook(
            MethodNode code, String name, String descriptor, Site site, int number) {
        code.visitVarInsn(Opcodes.ALOAD, site.method.node.maxLocals);
        code.visitLdcInsn(Type.getObjectType(site.method.owner.name));
        code.visitLdcInsn(number);
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(WatchHooks.class),
                name,
                descriptor,
                false);
    }

    private static boolean yieldsObject(Site site) {
        if (site.isCall()) {
            return isObject(Type.getReturnType(site.call().desc));
        }
        return site.opcode() == Opcodes.AALOAD
                || ((site.opcode() == Opcodes.GETFIELD || site.opcode() == Opcodes.GETSTATIC)
                        && isObject(fieldType(site)));
    }

    private static List<Type> operandsOf(Site site) {
        if (site.isCall()) {
            Type[] arguments = Type.getArgumentTypes(site.call().desc);
            return List.of(
                    site.hasReceiver() ? ArrayUtils.insert(0, arguments, OBJECT) : arguments);
        } else if (site.readsArray()) {
            return List.of(OBJECT, Type.INT_TYPE);
        } else if (site.writesArray()) {
            return List.of(OBJECT, Type.INT_TYPE, ELEMENTS.get(site.opcode() - Opcodes.IASTORE));
        }
        switch (site.opcode()) {
            case Opcodes.GETSTATIC:
                return List.of();
            case Opcodes.PUTSTATIC:
                return List.of(fieldType(site));
            case Opcodes.GETFIELD:
                return List.of(OBJECT);
            default:
                return List.of(OBJECT, fieldType(site));
        }
    }

    private static Type fieldType(Site site) {
        return Type.getType(((FieldInsnNode) site.instruction).desc);
    }

    private static boolean isObject(Type type) {
        return type.getSort() >= Type.ARRAY;
    }
}
