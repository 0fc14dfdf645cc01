package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.Site;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The strings and numbers written in a function's code. No generator would hit on a status named
 * "ERROR" or a threshold of 500 by chance, and the branches behind them would go untested.
 */
final class CodeConstants {
    private static final int LONGEST_TEXT = 32;

    private final Set<String> texts = new LinkedHashSet<>();
    private final Set<BigDecimal> numbers = new LinkedHashSet<>();

    private final Set<Class<?>> casts = new LinkedHashSet<>();

    /** Reads the class and its own superclasses, or the class that it was generated from. */
    CodeConstants(FunctionCode code) {
        String written = code.generatedFrom().map(Map.Entry::getKey).orElse(code.name());
        code.graph().withSupertypes(written).stream()
                .filter(type -> code.isOwn(type.name))
                .flatMap(type -> type.methods.stream().map(method -> new MethodCode(type, method)))
                .flatMap(method -> method.sites.stream())
                .forEach(site -> harvest(site, code));
    }

    List<String> texts() {
        return List.copyOf(texts);
    }

    List<BigDecimal> numbers() {
        return List.copyOf(numbers);
    }

    /** The classes that the code casts to, or tests for. */
    List<Class<?>> casts() {
        return List.copyOf(casts);
    }

    private void harvest(Site site, FunctionCode code) {
        Object constant = site.constant();
        List<Integer> cases = site.cases();
        if (constant instanceof String && ((String) constant).length() <= LONGEST_TEXT) {
            texts.add(
                    new String(
                            ((String) constant).getBytes(StandardCharsets.UTF_8),
                            StandardCharsets.UTF_8));
        } else if (constant instanceof Number
                && Math.abs(((Number) constant).doubleValue()) < Long.MAX_VALUE) {
            numbers.add(new BigDecimal(constant.toString()).round(MathContext.DECIMAL64));
        } else if (site.opcode() == Opcodes.TABLESWITCH) {
            numbers.add(BigDecimal.valueOf(cases.get(0)));
            numbers.add(BigDecimal.valueOf(cases.get(cases.size() - 1)));
        } else if (site.opcode() == Opcodes.CHECKCAST || site.opcode() == Opcodes.INSTANCEOF) {
            Optional.of(((TypeInsnNode) site.instruction).desc)
                    .filter(type -> type.startsWith("java/"))
                    .flatMap(code::load)
                    .ifPresent(casts::add);
        } else {
            cases.forEach(key -> numbers.add(BigDecimal.valueOf(key)));
        }
    }
}
