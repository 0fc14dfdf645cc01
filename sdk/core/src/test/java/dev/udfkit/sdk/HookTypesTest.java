package dev.udfkit.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Java's own type rules reject, whether or not the checker runs. */
class HookTypesTest {
    private static final String VALID =
            """
            import dev.udfkit.sdk.*;
            public class Sum extends UnaryAggregate<Long, long[], Long>
                    implements Retractable<Long, long[]>, Mergeable<long[]> {
                public long[] createAccumulator() { return new long[1]; }
                public void add(long[] sum, Long value) { sum[0] += value; }
                public void remove(long[] sum, Long value) { sum[0] -= value; }
                public void combine(long[] sum, long[] other) { sum[0] += other[0]; }
                public Long getValue(long[] sum) { return sum[0]; }
            }
            """;

    @TempDir Path directory;

    @Test
    void acceptsMatchingHooks() throws IOException {
        assertThat(compile(VALID)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    void add(                     | void ad(
                    remove(long[] sum, Long value | remove(long[] sum, Integer value
                    void combine(                 | void combin(
                    Retractable<Long,             | Retractable<Integer,
                    Mergeable<long[]>             | Mergeable<int[]>
                    Retractable<Long,             | BinaryRetractable<Long, Long,
                    """)
    void rejectsAMismatch(String right, String wrong) throws IOException {
        assertThat(compile(VALID.replace(right, wrong)))
                .contains("compiler.err.does.not.override.abstract");
    }

    @Test
    void rejectsARetractionOfAnotherTypeThoughItsHookIsThere() throws IOException {
        String source =
                VALID.replace("Retractable<Long,", "Retractable<Integer,")
                        .replace("remove(long[] sum, Long", "remove(long[] sum, Integer");

        assertThat(compile(source))
                .containsPattern("compiler.err.(cant.inherit.diff.arg|does.not.override.abstract)");
    }

    private String compile(String source) throws IOException {
        Path file = Files.writeString(directory.resolve("Sum.java"), source);
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ToolProvider.getSystemJavaCompiler()
                .run(null, output, output, "-proc:none", "-XDrawDiagnostics", file.toString());
        return output.toString(StandardCharsets.UTF_8);
    }
}
