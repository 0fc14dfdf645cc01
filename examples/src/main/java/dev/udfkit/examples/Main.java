package dev.udfkit.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.udfkit.examples.kafka.KafkaProducts;
import dev.udfkit.examples.payments.RateStub;
import dev.udfkit.examples.runner.BadInputException;
import dev.udfkit.examples.runner.PrintedReport;
import dev.udfkit.examples.runner.Report;
import dev.udfkit.examples.runner.Script;
import dev.udfkit.examples.runner.Session;
import dev.udfkit.examples.sensor.SensorAverage;
import dev.udfkit.examples.weighted.DataStreamWindows;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** What {@code examples/run NAME [ARGUMENT...]} starts. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        // The print sink writes here too, and a POSIX locale would turn 牛奶 into question marks.
        System.setOut(new PrintStream(System.out, true, UTF_8));
        // Kafka's broker does not start under a Turkish locale.
        Locale.setDefault(Locale.ROOT);
        try {
            run(
                    arguments[0],
                    List.of(arguments).subList(1, arguments.length),
                    new PrintedReport(System.out));
        } catch (BadInputException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    static void run(String example, List<String> arguments, Report report) throws Exception {
        if (example.equals("sensor-average")) {
            SensorAverage.run(arguments, report);
        } else if (example.equals("kafka-products")) {
            KafkaProducts.run(arguments, report);
        } else if (!arguments.isEmpty()) {
            throw new BadInputException("Usage: examples/run " + example);
        } else if (example.equals("payments")) {
            try (RateStub stub = new RateStub();
                    Session session = new Session(report)) {
                session.run(
                        Script.of(example)
                                .replacing(
                                        "rates.url:ADDRESS", "rates.url:\"" + stub.url() + "\""));
            }
        } else {
            try (Session session = new Session(report)) {
                session.run(Script.of(example));
            }
            if (example.equals("weighted-average")) {
                DataStreamWindows.run(report);
            }
        }
    }
}
