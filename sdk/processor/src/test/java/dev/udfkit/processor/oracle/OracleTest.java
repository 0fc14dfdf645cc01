package dev.udfkit.processor.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.processor.Javac;
import dev.udfkit.processor.Javac.Message;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares the checker with Flink on generated functions. {@code -Dudfkit.classes} sets how many,
 * and {@code -Dudfkit.seed} the seed of the first; each class is named after its own seed.
 */
class OracleTest {
    private static final int CLASSES = Integer.getInteger("udfkit.classes", 400);
    private static final long SEED = Long.getLong("udfkit.seed", 1);
    private static final int BATCH = 500;

    private final List<String> falseAlarms = new ArrayList<>();
    private final List<String> misses = new ArrayList<>();
    private int accepted;
    private int rejected;

    @Test
    void errorsAgreeWithFlink(@TempDir Path directory) throws Exception {
        for (int first = 0; first < CLASSES; first += BATCH) {
            Map<String, String> sources = new TreeMap<>();
            for (long seed = SEED + first; seed < SEED + Math.min(CLASSES, first + BATCH); seed++) {
                sources.put(
                        "Case" + seed,
                        new FunctionGenerator(seed, "Case" + seed, !Javac.FLINK.startsWith("1."))
                                .write());
            }
            compare(sources, Files.createDirectory(directory.resolve("batch" + first)));
        }
        System.out.printf(
                "Flink %s accepts %d classes, of which %d get an error, and rejects %d, of which %d get none.%n",
                Javac.FLINK, accepted, falseAlarms.size(), rejected, misses.size());
        Files.write(
                Path.of("target/oracle-disagreements.txt"),
                Stream.concat(falseAlarms.stream(), misses.stream()).toList());

        assertThat(falseAlarms.stream().limit(3)).isEmpty();
        assertThat(misses.size())
                .as("misses, listed in target/oracle-disagreements.txt")
                .isLessThanOrEqualTo(rejected / 100);
        assertThat(accepted).isBetween(CLASSES * 4 / 10, CLASSES * 6 / 10);
    }

    private void compare(Map<String, String> sources, Path output) throws Exception {
        List<Message> checked = Javac.compile(sources, output, "-proc:none");
        assertThat(
                        checked.stream()
                                .filter(message -> !message.isFinding())
                                .limit(3)
                                .map(message -> message + "\n" + sources.get(message.file())))
                .isEmpty();
        assertThat(Javac.compile(sources, output, "-proc:none", "-nowarn", "-Xplugin:udfkit off"))
                .isEmpty();

        try (URLClassLoader loader =
                new URLClassLoader(
                        new URL[] {output.toUri().toURL()}, getClass().getClassLoader())) {
            for (String name : sources.keySet()) {
                Optional<String> rejection =
                        FlinkOracle.rejection(loader.loadClass(name + "$Subject"));
                List<Message> errors =
                        checked.stream()
                                .filter(message -> message.isError() && message.file().equals(name))
                                .toList();
                String source = sources.get(name).replaceAll("import .*\n", "");
                if (rejection.isPresent()) {
                    rejected++;
                    if (errors.isEmpty()) {
                        misses.add("Missed: " + rejection.get() + "\n" + source);
                    }
                } else {
                    accepted++;
                    if (!errors.isEmpty()) {
                        falseAlarms.add("False alarm: " + errors + "\n" + source);
                    }
                }
            }
        }
    }
}
