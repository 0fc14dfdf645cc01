package dev.udfkit.testkit.internal.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Javac;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A baseline accepts a changed result only while both versions keep their fingerprints. */
class FingerprintTest {
    private static final String SOURCE =
            """
            package shop;
            public class Fee extends org.apache.flink.table.functions.ScalarFunction {
                public String eval(int cents, int fixed) {
                    return cents > 100 ? Rates.of(cents - fixed) + " EUR" : "free";
                }
            }
            class Rates {
                static int of(int cents) { return java.util.stream.IntStream.of(cents).map(c -> c / 40).sum(); }
            }
            """;

    @TempDir Path folder;

    @ParameterizedTest
    @CsvSource({
        "100, 101",
        "cents >, cents >=",
        "cents - fixed, fixed - cents",
        "free, none",
        "EUR, USD",
        "c / 40, c / 50"
    })
    void changesWithAnyInstruction(String before, String after) throws Exception {
        assertThat(fingerprint(SOURCE.replace(before, after))).isNotEqualTo(fingerprint(SOURCE));
    }

    @Test
    void outlastsMovedLinesAndRenamedVariables() throws Exception {
        assertThat(fingerprint(SOURCE.replace("{", "{\n\n").replace("fixed", "base")))
                .isEqualTo(fingerprint(SOURCE));
    }

    private String fingerprint(String source) throws IOException, ClassNotFoundException {
        Path classes = Files.createTempDirectory(folder, "classes");
        Javac.compile(classes, "Fee", source);
        try (URLClassLoader loader = Javac.loaderOf(classes)) {
            return FunctionCode.of(loader.loadClass("shop.Fee")).fingerprint();
        }
    }
}
