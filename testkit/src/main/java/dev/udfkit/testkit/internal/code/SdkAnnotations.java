package dev.udfkit.testkit.internal.code;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/** Reads the sdk's annotations by their simple names, since shading may have moved them. */
public final class SdkAnnotations {
    private SdkAnnotations() {}

    /** The values of {@code @SqlFunction} among a class's or a method's annotations. */
    public static Optional<Map<String, Object>> sqlFunction(
            @Nullable List<AnnotationNode> annotations) {
        return valuesOf("SqlFunction", annotations);
    }

    /** For a class that the processor has written: the user's class, and the name of its method. */
    public static Optional<Map.Entry<String, String>> generatedFrom(ClassNode type) {
        return valuesOf("GeneratedFrom", type.visibleAnnotations)
                .map(
                        values ->
                                Map.entry(
                                        ((Type) requireNonNull(values.get("type")))
                                                .getInternalName(),
                                        String.valueOf(values.get("method"))));
    }

    private static Optional<Map<String, Object>> valuesOf(
            String name, @Nullable List<AnnotationNode> annotations) {
        return Stream.ofNullable(annotations)
                .flatMap(List::stream)
                .filter(annotation -> annotation.desc.endsWith("/" + name + ";"))
                .findFirst()
                .map(
                        annotation -> {
                            Map<String, Object> values = new HashMap<>();
                            for (int i = 0;
                                    annotation.values != null && i < annotation.values.size();
                                    i += 2) {
                                values.put(
                                        (String) annotation.values.get(i),
                                        annotation.values.get(i + 1));
                            }
                            return values;
                        });
    }
}
