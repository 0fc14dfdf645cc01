package dev.udfkit.testkit.internal.code.watch;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;

/** Surrounds the instructions of one method with calls to {@link WatchHooks}. */
final class WatchWriter {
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

    private final MethodNode method;
    private final Set<AbstractInsnNode> constructions;

    /** The new locals live only between two jumps, so the method's frames still hold. */
    private final int operandArray;

    WatchWriter(MethodNode method) {
        this.method = method;
        this.constructions = ClassFiles.constructions(method);
        this.operandArray = method.maxLocals;
    }

    void surround(Site site, int number) {
        // A constructor may set its fields while the object cannot yet be passed on.
        if (method.name.equals("<init>") && site.opcode() == Opcodes.PUTFIELD) {
            return;
        }
        List<Type> operands = operandsOf(site);
        int[] slots = new int[operands.size()];
        Arrays.setAll(slots, i -> operandArray + 1 + 2 * i);
        MethodNode before = new MethodNode();
        for (int i = slots.length - 1; i >= 0; i--) {
            before.visitVarInsn(operands.get(i).getOpcode(Opcodes.ISTORE), slots[i]);
        }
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
        before.visitVarInsn(Opcodes.ASTORE, operandArray);
        callHook(before, "before", BEFORE, site, number);
        for (int i = 0; i < slots.length; i++) {
            before.visitVarInsn(operands.get(i).getOpcode(Opcodes.ILOAD), slots[i]);
        }
        method.instructions.insertBefore(site.instruction, before.instructions);
        if (yieldsObject(site)) {
            MethodNode after = new MethodNode();
            after.visitInsn(Opcodes.DUP);
            callHook(after, "after", AFTER, site, number);
            method.instructions.insert(site.instruction, after.instructions);
        }
    }

    private void callHook(MethodNode code, String name, String descriptor, Site site, int number) {
        code.visitVarInsn(Opcodes.ALOAD, operandArray);
        code.visitLdcInsn(Type.getObjectType(site.owner.name));
        code.visitLdcInsn(number);
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(WatchHooks.class),
                name,
                descriptor,
                false);
    }

    private boolean yieldsObject(Site site) {
        if (site.isCall()) {
            return constructions.contains(site.instruction)
                    || isObject(Type.getReturnType(site.call().desc));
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
