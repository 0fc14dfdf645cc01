package dev.udfkit.testkit.internal.code.probe;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.SdkAnnotations;
import dev.udfkit.testkit.internal.code.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** One method of the function's own code, with the probes in it. */
final class ProbedMethod {

    /** The base classes of what is generated from a schema. */
    private static final Pattern GENERATED =
            Pattern.compile("com/google/protobuf/|org/apache/avro/specific/");

    /**
     * Where Kotlin says how many lines the file has. Higher numbers are of inlined library code.
     */
    private static final Pattern OWN_LINES = Pattern.compile("(?m)^1#1,(\\d+):1$");

    final MethodCode code;
    final List<Probe> probes = new ArrayList<>();

    /** Whether it has no probes, since they would make it larger than the JVM allows. */
    boolean isTooLarge;

    ProbedMethod(MethodCode code) {
        this.code = code;
    }

    boolean hasRun() {
        return probes.stream().anyMatch(probe -> probe.everPassed);
    }

    /** Initializers and what a compiler has written by itself say nothing about the inputs. */
    boolean isCounted() {
        String name = code.node.name;
        boolean written =
                !code.is(Opcodes.ACC_SYNTHETIC)
                        || (name.contains("lambda$") && !name.contains("$reference"))
                        || name.startsWith("$anonfun");
        return written
                && !code.is(Opcodes.ACC_BRIDGE)
                && !code.isInitializer()
                && !GENERATED.matcher(code.owner.superName).lookingAt()
                && SdkAnnotations.generatedFrom(code.owner).isEmpty();
    }

    int lastLineOfItsFile() {
        Matcher lines = OWN_LINES.matcher(Objects.toString(code.owner.sourceDebug, ""));
        return lines.find() ? Integer.parseInt(lines.group(1)) : Integer.MAX_VALUE;
    }

    List<String> words() {
        return constants()
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .collect(toList());
    }

    /** The strings and numbers that are written in it. A count in a short ends at its maximum. */
    Stream<Object> constants() {
        return code.sites.stream()
                .flatMap(
                        site ->
                                Stream.ofNullable(
                                        site.opcode() == Opcodes.I2S
                                                ? Integer.valueOf(Short.MAX_VALUE)
                                                : site.constant()));
    }

    /** The first probe from the instruction on, which lies on the same straight stretch of code. */
    Optional<Probe> after(Site original) {
        return probes.stream()
                .filter(
                        probe ->
                                probe.kind == Probe.Kind.LINE
                                        || probe.kind == Probe.Kind.OWN_CALL
                                        || probe.kind == Probe.Kind.LIBRARY_CALL)
                .filter(probe -> probe.site.index() >= original.index())
                .findFirst();
    }

    /** The source file below a source root, as in {@code com/example/Total.java}. */
    String file() {
        String owner = code.owner.name;
        return code.owner.sourceFile == null
                ? owner
                : owner.substring(0, owner.lastIndexOf('/') + 1) + code.owner.sourceFile;
    }
}
