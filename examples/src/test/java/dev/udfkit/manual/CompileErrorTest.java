package dev.udfkit.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The compile error that the README shows is what javac prints, with the sdk on its class path. */
class CompileErrorTest {
    private static final Path SAMPLES = Path.of("src/test/resources/manual");

    @Test
    void wrongRetract(@TempDir Path classes) throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();

        int status =
                ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                output,
                                output,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                "-d",
                                classes.toString(),
                                SAMPLES.resolve("Total.java").toString());

        assertThat(status).isEqualTo(1);
        assertThat(output.toString(StandardCharsets.UTF_8).replace(SAMPLES + File.separator, ""))
                .isEqualToNormalizingNewlines(Files.readString(SAMPLES.resolve("Total.txt")));
    }
}
