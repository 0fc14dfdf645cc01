package dev.udfkit.testkit.internal.code.probe;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.IntInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LdcInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;
import org.jspecify.annotations.Nullable;

/** One method of the function's own code, with the sites in it. */
final class ProbedMethod {
    private static final Set<Integer> STIRRING = Set.of(Opcodes.IXOR, Opcodes.LXOR);
    private static final Pattern HASH = Pattern.compile("(?i)hash|checksum|crc|fnv|murmur|random");

    /** The multipliers of the usual hashes over text and over fields. */
    private static final Set<Long> HASH_FACTORS = Set.of(31L, 33L, 37L, 131L);

    /** The base classes of what is generated from a schema. */
    private static final Pattern GENERATED =
            Pattern.compile("com/google/protobuf/|org/apache/avro/specific/");

    /**
     * Where Kotlin says how many lines the file has. Higher numbers are of inlined library code.
     */
    private static final Pattern OWN_LINES = Pattern.compile("(?m)^1#1,(\\d+):1$");

    final ClassNode owner;
    final MethodNode node;

    /** As compiled, without probes. */
    final List<AbstractInsnNode> instructions;

    final List<Probe> sites = new ArrayList<>();

    ProbedMethod(ClassNode owner, MethodNode node) {
        this.owner = owner;
        this.node = node;
        this.instructions = List.of(node.instructions.toArray());
    }

    boolean hasRun() {
        return sites.stream().anyMatch(site -> site.everPassed);
    }

    /** Initializers and what a compiler has written by itself say nothing about the inputs. */
    boolean isCounted() {
        boolean written =
                (node.access & Opcodes.ACC_SYNTHETIC) == 0
                        || node.name.contains("lambda$")
                        || node.name.startsWith("$anonfun");
        return written
                && !GENERATED.matcher(owner.superName).lookingAt()
                && (node.access & Opcodes.ACC_BRIDGE) == 0
                && !node.name.equals("<clinit>");
    }

    int lastLineOfItsFile() {
        Matcher lines = OWN_LINES.matcher(Objects.toString(owner.sourceDebug, ""));
        return lines.find() ? Integer.parseInt(lines.group(1)) : Integer.MAX_VALUE;
    }

    List<String> words() {
        return constants()
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .collect(toList());
    }

    /** The strings and numbers that are written in it. */
    Stream<Object> constants() {
        return instructions.stream()
                .flatMap(instruction -> Stream.ofNullable(constantOf(instruction)));
    }

    boolean stirsBits() {
        for (int i = 0; i < instructions.size(); i++) {
            Object constant = constantOf(instructions.get(i));
            boolean multiplies =
                    (constant instanceof Integer || constant instanceof Long)
                            && HASH_FACTORS.contains(((Number) constant).longValue())
                            && instructions.stream()
                                    .skip(i)
                                    .limit(4)
                                    .map(AbstractInsnNode::getOpcode)
                                    .anyMatch(
                                            opcode ->
                                                    opcode == Opcodes.IMUL
                                                            || opcode == Opcodes.LMUL);
            if (multiplies || STIRRING.contains(instructions.get(i).getOpcode())) {
                return true;
            }
        }
        return HASH.matcher(node.name).find();
    }

    String fileName() {
        return requireNonNullElse(owner.sourceFile, simpleOwner());
    }

    /** The source file below a source root, as in {@code com/example/Total.java}. */
    String file() {
        return owner.name.substring(0, owner.name.lastIndexOf('/') + 1) + fileName();
    }

    private String simpleOwner() {
        return owner.name.substring(owner.name.lastIndexOf('/') + 1);
    }

    static @Nullable Object constantOf(AbstractInsnNode instruction) {
        if (instruction.getOpcode() == Opcodes.I2S) {
            // A count in a short ends there.
            return (int) Short.MAX_VALUE;
        } else if (instruction instanceof LdcInsnNode) {
            return ((LdcInsnNode) instruction).cst;
        }
        return instruction instanceof IntInsnNode && instruction.getOpcode() != Opcodes.NEWARRAY
                ? ((IntInsnNode) instruction).operand
                : null;
    }

    @Override
    public String toString() {
        return simpleOwner() + "." + node.name;
    }
}
