package dev.udfkit.testkit.internal.code.probe;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.code.Rewriter;
import dev.udfkit.testkit.internal.code.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Puts probes into one method. */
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
    private @Nullable Site current;

    ProbeWriter(ProbedMethod method, Probes probes, Predicate<String> isOwn) {
        this.method = method;
        this.probes = probes;
        this.isOwn = isOwn;
        this.code = method.code.node.instructions;
        this.firstFreeLocal = method.code.node.maxLocals;
    }

    void run() {
        Site previous = null;
        for (Site site : method.code.sites) {
            // A line has run once it is left, so one that always throws halfway has not.
            if (previous != null && previous.line() != site.line()) {
                if (!leaves(previous.instruction)) {
                    current = previous;
                    code.insert(previous.instruction, passed(probe(Probe.Kind.LINE)));
                }
                previous = null;
            }
            current = site;
            if (leaves(site.instruction)) {
                code.insertBefore(site.instruction, passed(probe(Probe.Kind.LINE)));
            }
            watch(site.instruction, previous == null ? null : previous.instruction);
            previous = site;
        }
    }

    private static boolean leaves(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return instruction instanceof JumpInsnNode
                || (opcode >= Opcodes.TABLESWITCH && opcode <= Opcodes.RETURN)
                || opcode == Opcodes.ATHROW;
    }

    private void watch(AbstractInsnNode instruction, @Nullable AbstractInsnNode previous) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IFLE) {
            numbers(isAnswer(previous) ? Probe.Kind.JUMP : Probe.Kind.COMPARISON, Type.INT_TYPE);
        } else if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
            numbers(Probe.Kind.COMPARISON, Type.INT_TYPE, Type.INT_TYPE);
        } else if (instruction instanceof MethodInsnNode) {
            call((MethodInsnNode) instruction);
        }
        switch (opcode) {
            case Opcodes.LCMP:
                numbers(Probe.Kind.COMPARISON, Type.LONG_TYPE, Type.LONG_TYPE);
                break;
            case Opcodes.FCMPL:
            case Opcodes.FCMPG:
                numbers(Probe.Kind.COMPARISON, Type.FLOAT_TYPE, Type.FLOAT_TYPE);
                break;
            case Opcodes.DCMPL:
            case Opcodes.DCMPG:
                numbers(Probe.Kind.COMPARISON, Type.DOUBLE_TYPE, Type.DOUBLE_TYPE);
                break;
            case Opcodes.TABLESWITCH:
            case Opcodes.LOOKUPSWITCH:
                numbers(Probe.Kind.SWITCH, Type.INT_TYPE);
                break;
            case Opcodes.IADD:
            case Opcodes.ISUB:
            case Opcodes.IMUL:
            case Opcodes.IREM:
                numbers(Probe.Kind.ARITHMETIC, Type.INT_TYPE, Type.INT_TYPE);
                break;
            case Opcodes.LADD:
            case Opcodes.LSUB:
            case Opcodes.LMUL:
            case Opcodes.LREM:
                numbers(Probe.Kind.ARITHMETIC, Type.LONG_TYPE, Type.LONG_TYPE);
                break;
            case Opcodes.IDIV:
            case Opcodes.LDIV:
                // A division compares its divisor with zero.
                if (previous != null && previous.getOpcode() > Opcodes.LDC) {
                    numbers(
                            Probe.Kind.COMPARISON,
                            opcode == Opcodes.IDIV ? Type.INT_TYPE : Type.LONG_TYPE);
                }
                break;
            case Opcodes.I2L:
            case Opcodes.I2F:
            case Opcodes.I2D:
                code.insert(instruction, passed(probe(Probe.Kind.WIDENING)));
                break;
            case Opcodes.IFNULL:
            case Opcodes.IFNONNULL:
                hook(probe(Probe.Kind.JUMP), "references", OBJECT, 2, OBJECT);
                break;
            case Opcodes.IF_ACMPEQ:
            case Opcodes.IF_ACMPNE:
                hook(probe(Probe.Kind.JUMP), "references", OBJECT, 2, OBJECT, OBJECT);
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

    private void numbers(Probe.Kind kind, Type... operands) {
        boolean whole = operands[0].equals(Type.INT_TYPE) || operands[0].equals(Type.LONG_TYPE);
        hook(
                probe(kind),
                whole ? "wholeNumbers" : "fractions",
                whole ? Type.LONG_TYPE : Type.DOUBLE_TYPE,
                2,
                operands);
    }

    private void call(MethodInsnNode call) {
        List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
        if (call.owner.equals("java/lang/Math") && call.name.equals("floorMod")) {
            numbers(Probe.Kind.ARITHMETIC, operands.toArray(Type[]::new));
        }
        if (call.getOpcode() != Opcodes.INVOKESTATIC && !call.name.equals("<init>")) {
            operands.add(0, OBJECT);
        }
        if (isOwn.test(call.owner.replace('/', '.'))
                || TELLS_NOTHING.matcher(call.owner).matches()
                || TELLS_NOTHING.matcher(call.owner + "." + call.name).matches()
                || operands.stream().allMatch(type -> type.getSort() < Type.ARRAY)) {
            code.insert(call, passed(probe(Probe.Kind.OWN_CALL)));
            return;
        }
        Probe probe = probe(Probe.Kind.LIBRARY_CALL);
        hook(probe, "calling", OBJECT, OPERANDS_KEPT, operands.toArray(Type[]::new));
        Type result = Type.getReturnType(call.desc);
        if (result.getSort() < Type.ARRAY && !result.equals(Type.BOOLEAN_TYPE)) {
            code.insert(call, passed(probe));
            return;
        }
        MethodNode after = new MethodNode();
        GeneratorAdapter writer = writerOf(after);
        writer.dup();
        writer.valueOf(result);
        invoke(writer, probe, "returned", OBJECT, 1);
        code.insert(call, after.instructions);
    }

    /**
     * Shows the operands of the probe's instruction to a hook, and leaves them on the stack.
     *
     * @param count how many values of the type {@code parameter} the hook takes
     */
    private void hook(Probe probe, String hook, Type parameter, int count, Type... operands) {
        MethodNode before = new MethodNode();
        GeneratorAdapter writer = writerOf(before);
        int[] locals = Rewriter.copyOperands(before, List.of(operands), firstFreeLocal);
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
        invoke(writer, probe, hook, parameter, count);
        code.insertBefore(probe.site.instruction, before.instructions);
    }

    private static InsnList passed(Probe probe) {
        MethodNode call = new MethodNode();
        invoke(writerOf(call), probe, "passed", OBJECT, 0);
        return call.instructions;
    }

    private static void invoke(
            GeneratorAdapter writer, Probe probe, String hook, Type parameter, int count) {
        writer.push(probe.id);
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

    private Probe probe(Probe.Kind kind) {
        Probe probe = probes.add(kind, method, requireNonNull(current));
        method.probes.add(probe);
        return probe;
    }
}
