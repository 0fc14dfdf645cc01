package dev.udfkit.examples.sensor;

import dev.udfkit.examples.runner.BadInputException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where id, ts and temperature stand in the lines of one sensor file. */
final class Columns {
    static final Columns UNNAMED = new Columns(0, 1, 2, 3);

    private static final Pattern ID = Pattern.compile("(?i)id|sensor([ _-]?(id|name))?");
    private static final Pattern TS = Pattern.compile("(?i)ts|time([ _-]?stamp)?");
    private static final Pattern TEMPERATURE = Pattern.compile("(?i)temp(erature)?( ?\\(.*\\))?");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?totals?:?|sum:?");

    private final int id;
    private final int ts;
    private final int temperature;
    private final int width;

    private Columns(int id, int ts, int temperature, int width) {
        this.id = id;
        this.ts = ts;
        this.temperature = temperature;
        this.width = width;
    }

    /** A reading has numbers in it, and a header has none. */
    static boolean isHeader(List<String> fields) {
        return fields.size() > 1 && fields.stream().noneMatch(field -> field.matches("-?\\d.*"));
    }

    static Columns named(List<String> header) throws BadInputException {
        return new Columns(
                find(header, "id", ID),
                find(header, "ts", TS),
                find(header, "temperature", TEMPERATURE),
                header.size());
    }

    void checkWidth(List<String> fields) throws BadInputException {
        if (fields.size() == 1) {
            throw new BadInputException(
                    "'" + fields.get(0) + "' is neither a header nor a reading. Delete the line.");
        }
        if (fields.size() > width) {
            throw new BadInputException(
                    "expected "
                            + width
                            + " fields, found "
                            + fields.size()
                            + ". Write decimals with a point, and name other columns in a header.");
        }
    }

    String id(List<String> fields) throws BadInputException {
        String sensor = field(fields, id, "id");
        if (TOTAL.matcher(sensor).matches()) {
            throw new BadInputException(
                    "'"
                            + sensor
                            + "' may be a sum of the lines above. Delete the line, or rename the sensor.");
        }
        return sensor;
    }

    String ts(List<String> fields) throws BadInputException {
        return field(fields, ts, "ts");
    }

    String temperature(List<String> fields) throws BadInputException {
        return field(fields, temperature, "temperature");
    }

    private static String field(List<String> fields, int index, String name)
            throws BadInputException {
        if (index >= fields.size() || fields.get(index).isEmpty()) {
            throw new BadInputException(name + " is missing. Fill it in, or delete the line.");
        }
        return fields.get(index);
    }

    private static int find(List<String> header, String name, Pattern spellings)
            throws BadInputException {
        int[] found =
                IntStream.range(0, header.size())
                        .filter(i -> spellings.matcher(header.get(i)).matches())
                        .toArray();
        if (found.length != 1) {
            throw new BadInputException(
                    "a header needs exactly one column named "
                            + name
                            + ", but has "
                            + header
                            + ".");
        }
        return found[0];
    }
}
