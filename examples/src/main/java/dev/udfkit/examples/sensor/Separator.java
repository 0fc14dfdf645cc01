package dev.udfkit.examples.sensor;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.io.IOUtils;

/** Tells from a file's first line what stands between its fields. */
final class Separator {
    private static final int LOOKAHEAD = 8192;

    private Separator() {}

    /** Leaves the reader where it was. */
    static CSVFormat formatOf(BufferedReader file) throws IOException {
        char[] start = new char[LOOKAHEAD];
        file.mark(LOOKAHEAD);
        int length = IOUtils.read(file, start);
        file.reset();
        String line =
                new String(start, 0, length)
                        .replaceAll("\"[^\"]*\"", "quoted")
                        .lines()
                        .filter(text -> !text.isBlank())
                        .findFirst()
                        .orElse("")
                        .strip()
                        // Tabs beside another separator only align the columns.
                        .replaceAll("\\s*([,;])\\s*", "$1");
        char separator =
                Stream.of(';', ',', '\t')
                        .max(
                                Comparator.comparingLong(
                                        c -> line.chars().filter(each -> each == c).count()))
                        .orElseThrow();
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }
}
