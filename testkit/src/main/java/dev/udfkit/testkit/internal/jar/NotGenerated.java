package dev.udfkit.testkit.internal.jar;

import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.code.SdkAnnotations;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.text.Manual;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds methods with {@code @SqlFunction} for which the processor has written no class. */
public final class NotGenerated {
    private NotGenerated() {}

    public static Optional<Finding> among(List<ClassFile> classes) {
        Set<Map.Entry<String, String>> generated =
                classes.stream()
                        .flatMap(file -> SdkAnnotations.generatedFrom(file.declarations()).stream())
                        .collect(toSet());
        Set<String> missing = new TreeSet<>();
        for (ClassFile file : classes) {
            ClassNode type = file.declarations();
            for (MethodNode method : type.methods) {
                if (SdkAnnotations.sqlFunction(method.visibleAnnotations).isPresent()
                        && !generated.contains(Map.entry(type.name, method.name))) {
                    missing.add(file.name() + "." + method.name);
                }
            }
        }
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Finding(
                                        "NotGenerated",
                                        "No function was generated for "
                                                + String.join(", ", missing)
                                                + ".")
                                .ranked(Grade.WRONG)
                                .note(
                                        "The annotation processor did not run. Put udfkit-processor on the processor path, or pass -proc:full to javac.\n"
                                                + Manual.see("findings.md#notgenerated")));
    }
}
