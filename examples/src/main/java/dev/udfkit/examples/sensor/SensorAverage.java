package dev.udfkit.examples.sensor;

import static java.util.Objects.requireNonNull;
import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;

import dev.udfkit.examples.runner.BadInputException;
import dev.udfkit.examples.runner.Report;
import dev.udfkit.examples.runner.Script;
import dev.udfkit.examples.runner.Session;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.table.api.Table;

/** Runs {@code sensor-average.sql} on a file, then the same queries through the Table API. */
public final class SensorAverage {
    private static final String BUNDLED = "examples/data/sensor.csv";

    private SensorAverage() {}

    /** Takes the path of a CSV file, or nothing for the bundled one. */
    public static void run(List<String> arguments, Report report) throws Exception {
        if (arguments.size() > 1) {
            throw new BadInputException("Usage: examples/run sensor-average [FILE]");
        }
        String file = arguments.isEmpty() ? BUNDLED : arguments.get(0);
        Path clean = Files.createTempFile("sensor", ".csv");
        try (Session session = new Session(report)) {
            try (InputStream in = arguments.isEmpty() ? bundled() : open(file);
                    Writer out = Files.newBufferedWriter(clean)) {
                report.text("-- Readings in the file: " + SensorFile.clean(file, in, out) + "\n");
            }
            session.run(Script.of("sensor-average").replacing(BUNDLED, clean.toString()));

            Table sensor = session.tables().from("sensor");
            session.show("The Table API gives the same changelog.", average(sensor));
            session.show("The Table API flattens a row into columns.", averageWithTime(sensor));
        } finally {
            Files.delete(clean);
        }
    }

    private static Table average(Table sensor) {
        return sensor.groupBy($("id"))
                .aggregate(call(AvgTemperature.class, $("temperature")).as("average"))
                .select($("id"), $("average"));
    }

    private static Table averageWithTime(Table sensor) {
        return sensor.groupBy($("id"))
                .aggregate(
                        call(AvgWithLastTime.class, $("temperature"), $("ts"))
                                .as("avgTemp", "lastTs"))
                .select($("id"), $("avgTemp"), $("lastTs"));
    }

    private static InputStream bundled() {
        return requireNonNull(SensorAverage.class.getResourceAsStream("/data/sensor.csv"));
    }

    private static InputStream open(String file) throws BadInputException {
        try {
            return new FileInputStream(file);
        } catch (FileNotFoundException e) {
            throw new BadInputException("Cannot read " + e.getMessage() + ".", e);
        }
    }
}
