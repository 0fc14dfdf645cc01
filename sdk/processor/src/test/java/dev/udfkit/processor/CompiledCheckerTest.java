package dev.udfkit.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.processor.internal.CompiledChecker;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples again, as class files: the rules for declarations must say the same of them. */
class CompiledCheckerTest {
    /** These have no other source than a declaration. */
    private static final Set<String> OF_DECLARATIONS =
            Set.of(
                    "MissingMethod",
                    "MethodModifiers",
                    "WrongSignature",
                    "RetractMismatch",
                    "MergeMismatch",
                    "BridgeMethod",
                    "AmbiguousOverloads",
                    "NoSqlType",
                    "InvalidStructuredType",
                    "InvalidTypeString",
                    "InvalidHint",
                    "HintMismatch",
                    "MisplacedDataView");

    @Test
    void findsEveryFaultOfADeclarationAndNothingThatTheSourceLacks(@TempDir Path output)
            throws Exception {
        Map<String, String> sources = SamplesTest.read("samples");
        assertThat(Javac.compile(sources, output, "-Audfkit.checks=off")).isEmpty();
        List<Path> classPath =
                Stream.concat(
                                Stream.of(output),
                                Stream.of(Javac.CLASS_PATH.split(File.pathSeparator, -1))
                                        .map(Path::of))
                        .toList();

        Set<String> found = new TreeSet<>();
        CompiledChecker.check(
                ToolProvider.getSystemJavaCompiler(),
                classPath,
                leaves(output),
                (name, kind, finding, text) ->
                        found.add(name.replaceAll(".*\\.|\\$.*", "") + " " + finding));

        Set<String> expected = new TreeSet<>();
        sources.forEach(
                (name, source) ->
                        SamplesTest.expected(source)
                                .forEach(
                                        finding ->
                                                expected.add(finding.replaceFirst("\\d+", name))));
        assertThat(found).isNotEmpty().isSubsetOf(expected);
        expected.removeIf(finding -> !OF_DECLARATIONS.contains(finding.replaceFirst(".* ", "")));
        assertThat(found).containsAll(expected);
    }

    /** The classes that no other extends. */
    private static List<String> leaves(Path folder) throws Exception {
        try (Stream<Path> files = Files.walk(folder);
                URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            List<String> all =
                    files.filter(Files::isRegularFile)
                            .map(
                                    file ->
                                            folder.relativize(file)
                                                    .toString()
                                                    .replace(".class", "")
                                                    .replace(File.separatorChar, '.'))
                            .toList();
            List<String> leaves = new ArrayList<>(all);
            for (String name : all) {
                Class<?> base = loader.loadClass(name).getSuperclass();
                leaves.remove(base == null ? "" : base.getName());
            }
            return leaves;
        }
    }
}
