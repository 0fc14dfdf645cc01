package dev.udfkit.testkit.internal.code.probe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.GeneratorAdapter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InsnList;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.JumpInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LineNumberNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;
import org.jspecify.annotations.Nullable;

/**
 * Puts probes into one method. It adds no jump and no member, so the stack map frames and the
 * class's serial form stay as they are.
 */
final class ProbeWriter {
    private static final String HOOKS = Type.getInternalName(ProbeHooks.class);
    private static final Type OBJECT = Type.getType(Object.class);
    private static final int OPERANDS_KEPT = 3;
    private static final Pattern TELLS_NOTHING =
            Pattern.compile(
                    "java/lang/StringBu.*|java/io/PrintStream|.*(Exception|Error|Logger|/Log)|kotlin/jvm/internal/Intrinsics\\.check.*");

    private final ProbedMethod method;
    private final Probes probes;
    private final Predicate<String> isOwn;
    private final InsnList code;
    private final int firstFreeLocal;
    private int line;

    ProbeWriter(ProbedMethod method, Probes probes, Predicate<String> isOwn) {
        this.method = method;
        this.probes = probes;
        this.isOwn = isOwn;
        this.code = method.node.instructions;
        this.firstFreeLocal = method.node.maxLocals;
    }

    void run() {
        AbstractInsnNode previous = null;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode) {
                if (previous != null && !leaves(previous)) {
                    code.insert(previous, passed(site(Probe.Kind.LINE, previous)));
                }
                line = ((LineNumberNode) instruction).line;
                previous = null;
            } else if (instruction.getOpcode() >= 0) {
                // A line has run once it is left, so one that always throws halfway has not.
                if (leaves(instruction)) {
                    code.insertBefore(instruction, passed(site(Probe.Kind.LINE, instruction)));
                }
                probe(instruction, previous);
                previous = instruction;
            }
        }
    }

    private static boolean leaves(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return instruction instanceof JumpInsnNode
                || (opcode >= Opcodes.TABLESWITCH && opcode <= Opcodes.RETURN)
                || opcode == Opcodes.ATHROW;
    }

    private void probe(AbstractInsnNode instruction, @Nullable AbstractInsnNode previous) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IFLE) {
            numbers(
                    isAnswer(previous) ? Probe.Kind.JUMP : Probe.Kind.COMPARISON,
                    instruction,
                    Type.INT_TYPE);
        } else if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
            numbers(Probe.Kind.COMPARISON, instruction, Type.INT_TYPE, Type.INT_TYPE);
        } else if (instruction instanceof MethodInsnNode) {
            call((MethodInsnNode) instruction);
        }
        switch (opcode) {
            case Opcodes.LCMP:
                numbers(Probe.Kind.COMPARISON, instruction, Type.LONG_TYPE, Type.LONG_TYPE);
                break;
            case Opcodes.FCMPL:
            case Opcodes.FCMPG:
                numbers(Probe.Kind.COMPARISON, instruction, Type.FLOAT_TYPE, Type.FLOAT_TYPE);
                break;
            case Opcodes.DCMPL:
            case Opcodes.DCMPG:
                numbers(Probe.Kind.COMPARISON, instruction, Type.DOUBLE_TYPE, Type.DOUBLE_TYPE);
                break;
            case Opcodes.TABLESWITCH:
            case Opcodes.LOOKUPSWITCH:
                numbers(Probe.Kind.SWITCH, instruction, Type.INT_TYPE);
                break;
            case Opcodes.IADD:
            case Opcodes.ISUB:
            case Opcodes.IMUL:
            case Opcodes.IREM:
                numbers(Probe.Kind.ARITHMETIC, instruction, Type.INT_TYPE, Type.INT_TYPE);
                break;
            case Opcodes.LADD:
            case Opcodes.LSUB:
            case Opcodes.LMUL:
            case Opcodes.LREM:
                numbers(Probe.Kind.ARITHMETIC, instruction, Type.LONG_TYPE, Type.LONG_TYPE);
                break;
            case Opcodes.IFNULL:
            case Opcodes.IFNONNULL:
                hook(site(Probe.Kind.JUMP, instruction), "references", OBJECT, 2, OBJECT);
                break;
            case Opcodes.IF_ACMPEQ:
            case Opcodes.IF_ACMPNE:
                hook(site(Probe.Kind.JUMP, instruction), "references", OBJECT, 2, OBJECT, OBJECT);
                break;
            default:
                break;
        }
    }

    /** Whether the instruction leaves a yes, a no or an order, and no number of the input's. */
    private static boolean isAnswer(@Nullable AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) instruction;
            return call.desc.endsWith(")Z") || call.name.startsWith("compare");
        }
        int opcode = instruction == null ? Opcodes.NOP : instruction.getOpcode();
        return opcode == Opcodes.INSTANCEOF || (opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG);
    }

    private void numbers(Probe.Kind kind, AbstractInsnNode instruction, Type... operands) {
        boolean whole = operands[0].equals(Type.INT_TYPE) || operands[0].equals(Type.LONG_TYPE);
        hook(
                site(kind, instruction),
                whole ? "wholeNumbers" : "fractions",
                whole ? Type.LONG_TYPE : Type.DOUBLE_TYPE,
                2,
                operands);
    }

    private void call(MethodInsnNode call) {
        List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
        if (call.owner.equals("java/lang/Math") && call.name.equals("floorMod")) {
            numbers(Probe.Kind.ARITHMETIC, call, operands.toArray(Type[]::new));
        }
        if (call.getOpcode() != Opcodes.INVOKESTATIC && !call.name.equals("<init>")) {
            operands.add(0, OBJECT);
        }
        if (isOwn.test(call.owner.replace('/', '.'))
                || TELLS_NOTHING.matcher(call.owner).matches()
                || TELLS_NOTHING.matcher(call.owner + "." + call.name).matches()
                || operands.stream().allMatch(type -> type.getSort() < Type.ARRAY)) {
            code.insert(call, passed(site(Probe.Kind.OWN_CALL, call)));
            return;
        }
        Probe site = site(Probe.Kind.LIBRARY_CALL, call);
        hook(site, "calling", OBJECT, OPERANDS_KEPT, operands.toArray(Type[]::new));
        Type result = Type.getReturnType(call.desc);
        if (result.getSort() < Type.ARRAY && !result.equals(Type.BOOLEAN_TYPE)) {
            code.insert(call, passed(site));
            return;
        }
        MethodNode after = new MethodNode();
        GeneratorAdapter writer = writerOf(after);
        writer.dup();
        writer.valueOf(result);
        invoke(writer, site, "returned", OBJECT, 1);
        code.insert(call, after.instructions);
    }

    /**
     * Shows the operands of the site's instruction to a hook, and leaves them on the stack.
     *
     * @param count how many values of the type {@code parameter} the hook takes
     */
    private void hook(Probe site, String hook, Type parameter, int count, Type... operands) {
        MethodNode before = new MethodNode();
        GeneratorAdapter writer = writerOf(before);
        int[] locals = new int[operands.length];
        Arrays.setAll(locals, i -> firstFreeLocal + 2 * i);
        for (int i = operands.length - 1; i >= 0; i--) {
            before.visitVarInsn(operands[i].getOpcode(Opcodes.ISTORE), locals[i]);
        }
        for (int i = 0; i < operands.length; i++) {
            before.visitVarInsn(operands[i].getOpcode(Opcodes.ILOAD), locals[i]);
        }
        for (int i = 0; i < count; i++) {
            if (i >= operands.length) {
                before.visitInsn(parameter.equals(OBJECT) ? Opcodes.ACONST_NULL : Opcodes.LCONST_0);
                continue;
            }
            before.visitVarInsn(operands[i].getOpcode(Opcodes.ILOAD), locals[i]);
            if (parameter.equals(OBJECT)) {
                writer.valueOf(operands[i]);
            } else {
                writer.cast(operands[i], parameter);
            }
        }
        invoke(writer, site, hook, parameter, count);
        code.insertBefore(site.instruction, before.instructions);
    }

    private static InsnList passed(Probe site) {
        MethodNode probe = new MethodNode();
        invoke(writerOf(probe), site, "passed", OBJECT, 0);
        return probe.instructions;
    }

    private static void invoke(
            GeneratorAdapter writer, Probe site, String hook, Type parameter, int count) {
        writer.push(site.id);
        writer.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                HOOKS,
                hook,
                "(" + parameter.getDescriptor().repeat(count) + "I)V",
                false);
    }

    private static GeneratorAdapter writerOf(MethodNode target) {
        return new GeneratorAdapter(target, Opcodes.ACC_STATIC, "probe", "()V");
    }

    private Probe site(Probe.Kind kind, AbstractInsnNode instruction) {
        Probe site = probes.add(kind, method, instruction, line);
        method.sites.add(site);
        return site;
    }
}
