package dev.udfkit.examples.sensor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.udfkit.examples.runner.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a sensor file, as people save it, in the one form that Flink's csv format reads right.
 *
 * <p>That format fails on a header, and its only remedy, {@code csv.ignore-parse-errors}, also
 * drops damaged rows in silence.
 */
final class SensorFile {
    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");

    /** What remains of Excel's first line, {@code sep=;}. */
    private static final List<String> SEPARATOR_LINE = List.of("sep=");

    private final Writer out;
    private final boolean takesDecimalComma;
    private @Nullable Columns columns;
    private long readings;

    private SensorFile(Writer out, boolean takesDecimalComma) {
        this.out = out;
        this.takesDecimalComma = takesDecimalComma;
    }

    /** Copies every reading and returns their number, or names the first line that is wrong. */
    static long clean(String name, InputStream in, Writer out)
            throws IOException, BadInputException {
        InputStream text = BOMInputStream.builder().setInputStream(in).get();
        BufferedReader reader = new BufferedReader(new InputStreamReader(text, UTF_8));
        CSVFormat format = Separator.formatOf(reader);
        SensorFile file = new SensorFile(out, !format.getDelimiterString().equals(","));
        long line = 1;
        try (CSVParser parser = format.parse(reader)) {
            Iterator<CSVRecord> records = parser.iterator();
            while (hasNext(records)) {
                file.copy(fields(records.next()));
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (BadInputException e) {
            throw new BadInputException(name + ", line " + line + ": " + e.getMessage(), e);
        }
        if (file.readings == 0) {
            throw new BadInputException(
                    name + " has no readings. Write lines such as sensor_1,1547718199,35.8");
        }
        return file.readings;
    }

    private void copy(List<String> fields) throws IOException, BadInputException {
        if (fields.isEmpty() || (columns == null && fields.equals(SEPARATOR_LINE))) {
            return;
        }
        if (columns == null) {
            if (Columns.isHeader(fields)) {
                columns = Columns.named(fields);
                return;
            }
            columns = Columns.UNNAMED;
        }
        columns.checkWidth(fields);
        CSVFormat.RFC4180.printRecord(
                out,
                columns.id(fields),
                timestamp(columns.ts(fields)),
                temperature(columns.temperature(fields)));
        readings++;
    }

    private static boolean hasNext(Iterator<CSVRecord> records) throws BadInputException {
        try {
            return records.hasNext();
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new BadInputException(
                        "a quoted field must end with a quote, then the separator or the line's end.",
                        e);
            }
            throw e;
        }
    }

    /** Leaves out the empty cells that a spreadsheet adds at the end of a row. */
    private static List<String> fields(CSVRecord record) throws BadInputException {
        List<String> fields = new ArrayList<>();
        for (String field : record) {
            if (field.contains("\uFFFD") || field.contains("\0")) {
                throw new BadInputException("this is not UTF-8 text. Save the file as CSV UTF-8.");
            }
            if (field.contains("\uFEFF")) {
                throw new BadInputException(
                        "there is a byte order mark here, as when files are joined. Remove it.");
            }
            fields.add(field.strip());
        }
        while (!fields.isEmpty() && fields.get(fields.size() - 1).isEmpty()) {
            fields.remove(fields.size() - 1);
        }
        return fields;
    }

    private static long timestamp(String field) throws BadInputException {
        try {
            return Long.parseLong(field);
        } catch (NumberFormatException e) {
            throw new BadInputException(
                    "ts is '" + field + "'. Write a whole number, such as 1547718199.", e);
        }
    }

    private double temperature(String field) throws BadInputException {
        if (takesDecimalComma && THOUSANDS.matcher(field).matches()) {
            throw new BadInputException(
                    "the comma in the temperature '"
                            + field
                            + "' may mark decimals or thousands. Write decimals with a point.");
        }
        String number = takesDecimalComma ? field.replace(',', '.') : field;
        // parseDouble alone would take NaN, and read 96F as 96.
        if (!DECIMAL.matcher(number).matches() || Double.isInfinite(Double.parseDouble(number))) {
            throw new BadInputException(
                    "temperature is '" + field + "'. Write a number, such as 35.8.");
        }
        return Double.parseDouble(number);
    }
}
