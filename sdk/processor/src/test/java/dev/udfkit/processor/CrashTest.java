package dev.udfkit.processor;

import static dev.udfkit.processor.BuildToolsTest.proxy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.processor.Javac.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.lang.model.util.Types;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Makes the checker crash, with a compiler whose type utilities throw. */
class CrashTest {
    private static final String SOURCE = Aggregates.with(Aggregates.GOOD_RETRACT);

    @TempDir Path output;

    @ParameterizedTest
    @CsvSource({"on, NOTE", "strict, ERROR"})
    void failsOnlyAStrictBuild(String mode, Diagnostic.Kind kind) {
        assertThat(compile(SOURCE, mode))
                .isNotEmpty()
                .allSatisfy(
                        message -> {
                            assertThat(message.kind()).isEqualTo(kind);
                            assertThat(message.text()).contains("could not check Sum", "broken");
                        });
    }

    @Test
    void canBeSuppressed() {
        String suppressed =
                SOURCE.replace(
                        "public class Sum", "@SuppressWarnings(\"udfkit\") public class Sum");

        assertThat(compile(suppressed, "strict")).isEmpty();
    }

    private List<Message> compile(String source, String mode) {
        Processor real = new UdfkitProcessor();
        Processor crashing =
                proxy(
                        Processor.class,
                        (self, method, arguments) -> {
                            if (method.getName().equals("init")) {
                                arguments[0] = withBrokenTypes(arguments[0]);
                            }
                            return method.invoke(real, arguments);
                        });
        return Javac.compileWithoutPlugin(
                Map.of("Sum", source), output, crashing, "-Audfkit.checks=" + mode);
    }

    private static ProcessingEnvironment withBrokenTypes(Object environment) {
        Types broken =
                proxy(
                        Types.class,
                        (self, method, arguments) -> {
                            throw new IllegalStateException("broken");
                        });
        return proxy(
                ProcessingEnvironment.class,
                (self, getter, none) ->
                        getter.getReturnType() == Types.class
                                ? broken
                                : getter.invoke(environment));
    }
}
