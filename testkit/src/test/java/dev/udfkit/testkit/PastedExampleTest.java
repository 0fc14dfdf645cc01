package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatStreamAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.Faulty;
import dev.udfkit.testkit.fixtures.StreamAverage;
import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.samples.FeeTotal;
import dev.udfkit.testkit.samples.RecordHigh;
import dev.udfkit.testkit.verdicts.PastedArray;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.flink.table.functions.FunctionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The example in a report is compiled and run, as a user would. */
public class PastedExampleTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^  assertThat.*?\\);$");

    /** Has two overloads, and is wrong only with its job parameter. */
    public static class Configured extends Unusual.Count {
        private transient boolean forgets;

        @Override
        public void open(FunctionContext context) {
            forgets = !context.getJobParameter("mode", "plain").equals("plain");
        }

        public void accumulate(
                long[] count, LocalDate day, Map<String, byte[]> parts, Float weight) {
            count[0]++;
        }

        public void accumulate(long[] count, String text, Integer number, Float weight) {
            count[0]++;
        }

        public void retract(long[] count, LocalDate day, Map<String, byte[]> parts, Float weight) {
            count[0] -= forgets && weight == null && parts != null && !parts.isEmpty() ? 0 : 1;
        }
    }

    static Stream<FunctionAssert<?>> broken() {
        return Stream.of(
                assertThatAggregate(PastedArray.class),
                assertThatAggregate(Configured.class)
                        .withJobParameter("mode", "a \"quoted\" \\u000a one"),
                assertThatAggregate(Faulty.SharedHistogram.class),
                assertThatAggregate(FeeTotal.class),
                assertThatTableAggregate(RecordHigh.class),
                assertThatStreamAggregate(StreamAverage.KeepsOneSide.class),
                assertThatTable(Calls.Split.class).withReference(arguments -> List.of()));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void exampleCompilesWithoutAWarningAndFailsForItsResult(
            FunctionAssert<?> assertion, @TempDir Path folder) throws Exception {
        String example =
                EXAMPLE.matcher(failureOf(assertion::obeysLaws).getMessage())
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group();
        Path source =
                Files.writeString(
                        folder.resolve("Pasted.java"),
                        """
                import static dev.udfkit.testkit.UdfAssertions.*;
                import dev.udfkit.testkit.*;
                import dev.udfkit.testkit.fixtures.*;
                import dev.udfkit.testkit.samples.*;
                import dev.udfkit.testkit.verdicts.*;
                import java.math.*;
                import java.util.*;
                public class Pasted implements Runnable { public void run() { %s } }
                """
                                .formatted(example));

        int status =
                ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-Werror",
                                "-encoding",
                                "UTF-8",
                                "-cp",
                                System.getProperty("java.class.path"),
                                source.toString());

        assertThat(status).isZero();
        try (URLClassLoader loader =
                new URLClassLoader(
                        new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Runnable pasted =
                    loader.loadClass("Pasted")
                            .asSubclass(Runnable.class)
                            .getConstructor()
                            .newInstance();
            assertThat(failureOf(pasted)).hasMessageContaining("gives a wrong result");
        }
    }
}
