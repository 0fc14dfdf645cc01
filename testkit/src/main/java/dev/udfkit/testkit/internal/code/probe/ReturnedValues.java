package dev.udfkit.testkit.internal.code.probe;

import static java.util.Objects.requireNonNullElse;

import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.Site;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Where the values come from that a function returns. A guard or a handler gives a literal, or the
 * argument back. The main path computes.
 */
public final class ReturnedValues {
    private final Set<Object> literals = new HashSet<>();
    private int methods;
    private boolean readsArguments;
    private boolean echoes;
    private int computed;
    private int computedAndRun;

    ReturnedValues() {}

    /** Whether the function has a method that returns its answer. */
    public boolean areKnown() {
        return methods > 0;
    }

    /** Whether the code can give no other answer than this, besides NULL. */
    public boolean areAlways(@Nullable Object answer) {
        return areKnown()
                && (!readsArguments
                        || (computed == 0
                                && !echoes
                                && literals.size() <= (answer == null ? 0 : 1)));
    }

    /**
     * Whether it can compute an answer, and never has.
     *
     * @param different how many it has given. Three literals are a classification, and no guards.
     */
    public boolean lackTheMainPath(int different) {
        return computed > 0 && computedAndRun == 0 && (echoes || different < 3);
    }

    /**
     * @param plain the same method without probes
     */
    void add(ProbedMethod method, MethodCode plain) {
        int first = plain.is(Opcodes.ACC_STATIC) ? 0 : 1;
        int end = first + (Type.getArgumentsAndReturnSizes(plain.node.desc) >> 2) - 1;
        InsnList instructions = plain.node.instructions;
        methods++;
        readsArguments |=
                Arrays.stream(instructions.toArray())
                        .filter(VarInsnNode.class::isInstance)
                        .map(VarInsnNode.class::cast)
                        .anyMatch(variable -> variable.var >= first && variable.var < end);
        Map<Integer, Set<Integer>> successors = new HashMap<>();
        Frame<SourceValue>[] frames;
        try {
            frames =
                    new Analyzer<>(new Producers()) {
                        @Override
                        protected void newControlFlowEdge(int from, int to) {
                            successors.computeIfAbsent(from, unused -> new HashSet<>()).add(to);
                        }
                    }.analyze(plain.owner.name, plain.node);
        } catch (AnalyzerException e) {
            throw new IllegalStateException(
                    "The JVM has accepted " + plain + ", but ASM has not.", e);
        }
        Set<Integer> normal = withoutExceptions(successors);
        for (Site site : plain.sites) {
            Frame<SourceValue> frame = frames[instructions.indexOf(site.instruction)];
            if (frame == null
                    || site.opcode() < Opcodes.IRETURN
                    || site.opcode() > Opcodes.ARETURN) {
                continue;
            }
            Set<AbstractInsnNode> producers = frame.getStack(frame.getStackSize() - 1).insns;
            echoes |= producers.isEmpty();
            for (Site producer : plain.sites) {
                if (producers.contains(producer.instruction)) {
                    count(
                            producer,
                            normal.contains(instructions.indexOf(producer.instruction)),
                            hasRun(method, producer) && hasRun(method, site));
                }
            }
        }
    }

    private void count(Site site, boolean normal, boolean ran) {
        AbstractInsnNode producer = site.instruction;
        int opcode = site.opcode();
        if (opcode == Opcodes.ACONST_NULL || !normal) {
            return;
        } else if (opcode == Opcodes.GETSTATIC
                || (opcode == Opcodes.GETFIELD && isThis(producer.getPrevious()))) {
            literals.add(((FieldInsnNode) producer).name);
        } else if (opcode == Opcodes.GETFIELD) {
            echoes = true;
        } else if (opcode <= Opcodes.LDC) {
            literals.add(
                    requireNonNullElse(site.constant(), producer.getClass().getName() + opcode));
        } else {
            computed++;
            computedAndRun += ran ? 1 : 0;
        }
    }

    private static boolean isThis(AbstractInsnNode instruction) {
        return instruction instanceof VarInsnNode && ((VarInsnNode) instruction).var == 0;
    }

    private static boolean hasRun(ProbedMethod method, Site plain) {
        return method.after(plain).map(probe -> probe.everPassed).orElse(true);
    }

    private static Set<Integer> withoutExceptions(Map<Integer, Set<Integer>> successors) {
        Set<Integer> reached = new HashSet<>(Set.of(0));
        Deque<Integer> pending = new ArrayDeque<>(reached);
        while (!pending.isEmpty()) {
            successors.getOrDefault(pending.remove(), Set.of()).stream()
                    .filter(reached::add)
                    .forEach(pending::add);
        }
        return reached;
    }

    /** Sees through variables, casts and boxing to the instruction that has made a value. */
    private static final class Producers extends SourceInterpreter {
        Producers() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return value;
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            return instruction.getOpcode() == Opcodes.CHECKCAST
                    ? value
                    : super.unaryOperation(instruction, value);
        }

        @Override
        public SourceValue naryOperation(
                AbstractInsnNode instruction, List<? extends SourceValue> values) {
            boolean boxes =
                    instruction instanceof MethodInsnNode
                            && ((MethodInsnNode) instruction).name.equals("valueOf")
                            && ((MethodInsnNode) instruction)
                                    .desc.matches("\\([ZBSIJFD]\\)Ljava/lang/.*");
            return boxes
                    ? new SourceValue(1, values.get(0).insns)
                    : super.naryOperation(instruction, values);
        }
    }
}
