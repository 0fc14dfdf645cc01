package dev.udfkit.testkit.internal.code;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** For each instruction of one method, which instructions or parameters its operands come from. */
final class Operands extends SourceInterpreter {
    private final Map<AbstractInsnNode, List<? extends SourceValue>> given = new HashMap<>();
    private final Map<AbstractInsnNode, Site> sites = new HashMap<>();

    /** An instruction that stands for each parameter. */
    private final List<AbstractInsnNode> parameters = new ArrayList<>();

    private Operands() {
        super(Opcodes.ASM9);
    }

    static Operands of(MethodCode method) {
        Operands operands = new Operands();
        method.sites.forEach(site -> operands.sites.put(site.instruction, site));
        try {
            Object unused = new Analyzer<>(operands).analyze(method.owner.name, method.node);
        } catch (AnalyzerException e) {
            throw new IllegalStateException(
                    "The JVM has accepted " + method + ", but ASM has not.", e);
        }
        return operands;
    }

    /**
     * For each operand its sources: sites, and what the function makes of a parameter's position.
     */
    List<List<Object>> of(Site site, IntFunction<Object> parameter) {
        List<List<Object>> all = new ArrayList<>();
        for (SourceValue value : given.getOrDefault(site.instruction, List.of())) {
            all.add(
                    value.insns.stream()
                            .map(
                                    source ->
                                            sites.containsKey(source)
                                                    ? sites.get(source)
                                                    : parameter.apply(parameters.indexOf(source)))
                            .collect(toList()));
        }
        return all;
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
        parameters.add(new InsnNode(Opcodes.NOP));
        return new SourceValue(type.getSize(), parameters.get(parameters.size() - 1));
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
        return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
        given.put(instruction, List.of(value));
        return super.unaryOperation(instruction, value);
    }

    @Override
    public SourceValue binaryOperation(
            AbstractInsnNode instruction, SourceValue first, SourceValue second) {
        given.put(instruction, List.of(first, second));
        return super.binaryOperation(instruction, first, second);
    }

    @Override
    public SourceValue ternaryOperation(
            AbstractInsnNode instruction,
            SourceValue first,
            SourceValue second,
            SourceValue third) {
        given.put(instruction, List.of(first, second, third));
        return super.ternaryOperation(instruction, first, second, third);
    }

    @Override
    public SourceValue naryOperation(
            AbstractInsnNode instruction, List<? extends SourceValue> values) {
        given.put(instruction, values);
        return super.naryOperation(instruction, values);
    }
}
