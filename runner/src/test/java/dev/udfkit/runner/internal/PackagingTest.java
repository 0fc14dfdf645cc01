package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** How code is packaged, and what runs beside it, changes no verdict. */
@Tag("slow")
class PackagingTest {
    @TempDir Path folder;

    @Test
    void aFolderAThinJarAndAFatJarGetTheSameVerdicts() throws Exception {
        Path module = Jars.build("module", folder);
        Path classes = Jars.classes("packaged", folder, module);
        FileUtils.copyDirectory(Jars.classes("shop", folder).toFile(), classes.toFile());
        Path thin = Jars.pack(classes);
        List<Path> all = new ArrayList<>(List.of(module));
        for (Class<?> library :
                List.of(
                        ObjectMapper.class,
                        JsonFactory.class,
                        JsonProperty.class,
                        StringUtils.class)) {
            all.add(jarOf(library));
        }
        String libraries =
                "module.0.libraries="
                        + all.stream().map(Path::toString).collect(joining(File.pathSeparator));
        all.add(thin);

        Map<String, String> inFolder = verdicts(Run.of(classes, libraries));

        assertThat(inFolder)
                .hasSize(8)
                .containsEntry("com.acme.udf.Packaged$City", "failure [ValidInput]")
                .containsEntry("com.acme.udf.Packaged$Coded", "failure [ValidInput]")
                .containsEntry("com.acme.udf.Packaged$FieldCount", "system-out obeys")
                .containsEntry("com.acme.udf.Packaged$Shortened", "system-out obeys");
        assertThat(verdicts(Run.of(thin, libraries))).isEqualTo(inFolder);
        assertThat(verdicts(Run.of(shade(all, "fat.jar", Map.of())))).isEqualTo(inFolder);
        Map<String, String> moved =
                Map.of(
                        "com/fasterxml/jackson/",
                        "com/acme/shaded/jackson/",
                        "org/apache/commons/lang3/",
                        "com/acme/libs/org/apache/commons/lang3/");
        assertThat(verdicts(Run.of(shade(all, "relocated.jar", moved)))).isEqualTo(inFolder);
    }

    @Test
    void aCopyHasItsManifestAndAFunctionItsOwnFolder() throws Exception {
        Run run =
                Run.of(
                        shade(List.of(Jars.build("copied", folder)), "versioned.jar", Map.of()),
                        "udfkit.memory=2g");

        assertThat(run.line("Versioned")).startsWith("fragile").contains("eval(4223122)");
        assertThat(run.line("BNeedsItGone")).startsWith("passed");
        assertThat(run.line("LargeTable")).matches("(passed|advice) .*").contains("obeys");
    }

    @Test
    void everyOutputNamesAMethodThatIsTooLargeForProbes() throws Exception {
        String steps =
                IntStream.range(0, 2500)
                        .mapToObj(i -> "if (n == " + i + ") sum++;\n")
                        .collect(joining());
        Path sources = Files.createDirectory(folder.resolve("sources"));
        Files.writeString(
                sources.resolve("Large.java"),
                "public class Large extends org.apache.flink.table.functions.ScalarFunction {\n"
                        + "public int eval(int n) { return count(n); }\n"
                        + "int count(int n) { int sum = 0;\n"
                        + steps
                        + "return sum; } }");

        Run run = Run.of(Jars.compile(sources, folder.resolve("large")));

        assertThat(List.of(run.line("Large"), run.cases().get("Large"), run.page()))
                .allSatisfy(
                        text ->
                                assertThat(text)
                                        .contains("in Large.count, which is too large for probes"));
    }

    /** The kind of each function's test case, and the first word in it. */
    private static Map<String, String> verdicts(Run run) throws Exception {
        return run.cases().entrySet().stream()
                .filter(each -> !each.getKey().endsWith(".jar"))
                .collect(
                        toMap(
                                Map.Entry::getKey,
                                each -> each.getValue().replaceFirst("(?s)(\\S+ \\S+).*", "$1")));
    }

    private static Path jarOf(Class<?> library) throws URISyntaxException {
        return Path.of(library.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private Path shade(List<Path> jars, String name, Map<String, String> relocations)
            throws IOException {
        Remapper relocate =
                new Remapper(Opcodes.ASM9) {
                    @Override
                    public String map(String type) {
                        return StringUtils.replaceEach(
                                type,
                                relocations.keySet().toArray(String[]::new),
                                relocations.values().toArray(String[]::new));
                    }
                };
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Implementation-Version", "1.0");
        Path shaded = folder.resolve(name);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(shaded), manifest)) {
            for (Path path : jars) {
                try (JarFile jar = new JarFile(path.toFile())) {
                    for (JarEntry entry : Collections.list(jar.entries())) {
                        if (entry.getName().matches("[^-]+\\.class")) {
                            ClassWriter writer = new ClassWriter(0);
                            new ClassReader(jar.getInputStream(entry))
                                    .accept(new ClassRemapper(writer, relocate), 0);
                            out.putNextEntry(new JarEntry(relocate.map(entry.getName())));
                            out.write(writer.toByteArray());
                        }
                    }
                }
            }
        }
        return shaded;
    }
}
