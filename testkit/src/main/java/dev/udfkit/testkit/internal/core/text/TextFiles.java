package dev.udfkit.testkit.internal.core.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the text files that users keep beside their tests. */
public final class TextFiles {
    private TextFiles() {}

    /** UTF-8, without the byte order mark that some editors put first. */
    public static String read(Path file) throws IOException {
        return Files.readString(file).replaceFirst("^\uFEFF", "");
    }
}
