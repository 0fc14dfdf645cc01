package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.code.OwnCode;
import dev.udfkit.testkit.internal.core.function.Subject;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.MethodVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;

/**
 * The strings and numbers written in a function's code. No generator would hit on a status named
 * "ERROR" or a threshold of 500 by chance, and the branches behind them would go untested.
 */
final class CodeConstants {
    private static final int LONGEST_TEXT = 32;

    private final Set<String> texts = new LinkedHashSet<>();
    private final Set<BigDecimal> numbers = new LinkedHashSet<>();

    private final Set<Class<?>> casts = new LinkedHashSet<>();
    private final OwnCode code;

    /** Reads the class and those of its superclasses that were built with it. */
    CodeConstants(Subject subject) {
        code = subject.code();
        Class<?> functionClass = subject.functionClass();
        Object origin = functionClass.getProtectionDomain().getCodeSource();
        for (Class<?> type = functionClass;
                type != null && Objects.equals(origin, type.getProtectionDomain().getCodeSource());
                type = type.getSuperclass()) {
            code.read(
                    type.getName(),
                    new ClassVisitor(Opcodes.ASM9) {
                        @Override
                        public MethodVisitor visitMethod(
                                int access,
                                String name,
                                String descriptor,
                                String signature,
                                String[] exceptions) {
                            return new Harvester();
                        }
                    });
        }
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

    private final class Harvester extends MethodVisitor {
        Harvester() {
            super(Opcodes.ASM9);
        }

        @Override
        public void visitLdcInsn(Object constant) {
            if (constant instanceof String && ((String) constant).length() <= LONGEST_TEXT) {
                texts.add(
                        new String(
                                ((String) constant).getBytes(StandardCharsets.UTF_8),
                                StandardCharsets.UTF_8));
            } else if (constant instanceof Number
                    && Math.abs(((Number) constant).doubleValue()) < Long.MAX_VALUE) {
                numbers.add(new BigDecimal(constant.toString()).round(MathContext.DECIMAL64));
            }
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            if ((opcode == Opcodes.CHECKCAST || opcode == Opcodes.INSTANCEOF)
                    && type.startsWith("java/")) {
                code.load(type.replace('/', '.')).ifPresent(casts::add);
            }
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            if (opcode != Opcodes.NEWARRAY) {
                numbers.add(BigDecimal.valueOf(operand));
            }
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
            Arrays.stream(keys).forEach(key -> numbers.add(BigDecimal.valueOf(key)));
        }

        @Override
        public void visitTableSwitchInsn(int least, int most, Label otherwise, Label... labels) {
            numbers.add(BigDecimal.valueOf(least));
            numbers.add(BigDecimal.valueOf(most));
        }
    }
}
