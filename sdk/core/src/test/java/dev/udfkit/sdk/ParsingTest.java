package dev.udfkit.sdk;

import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ExceptionUtils;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;

class ParsingTest {
    private static final Map<String, Counter> METRICS = new ConcurrentHashMap<>();

    public static class ParseNumber extends ParsingScalar<String, Integer> {
        @Override
        protected Integer parse(String message) {
            return Integer.parseInt(message);
        }
    }

    public static class TryParseNumber extends ParseNumber implements SkipsBadRecords {}

    public static class ParseNumbers extends ParsingTable<String, Integer> {
        @Override
        protected List<Integer> parse(String message) {
            return Arrays.stream(message.split(",", -1)).map(Integer::valueOf).toList();
        }
    }

    public static class TryParseNumbers extends ParseNumbers implements SkipsBadRecords {}

    public static class CollectsWhileParsing extends ParsingTable<String, Integer>
            implements SkipsBadRecords {
        @Override
        protected List<Integer> parse(String message) {
            collect(Integer.parseInt(message));
            return List.of();
        }
    }

    public static class QuotesEverywhere extends ParsingScalar<String, Integer>
            implements SkipsBadRecords {
        @Override
        protected Integer parse(String message) throws IOException {
            Exception cause = new NumberFormatException(message);
            IOException failure = new IOException(message, cause);
            cause.initCause(failure);
            failure.addSuppressed(new IllegalStateException(message));
            throw failure;
        }
    }

    /** Keeps the counters of skipped records, by their full names. */
    public static class Reporter implements MetricReporter, MetricReporterFactory {
        @Override
        public MetricReporter createMetricReporter(Properties properties) {
            return this;
        }

        @Override
        public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
            if (name.equals("numBadRecordsSkipped")) {
                METRICS.put(group.getAllVariables().get("<function>"), (Counter) metric);
            }
        }

        @Override
        public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}

        @Override
        public void open(MetricConfig config) {}

        @Override
        public void close() {}
    }

    @Test
    void aBadRecordFailsTheJobWithoutBeingQuoted() {
        TableEnvironment tables = Flink.tables(Map.of());
        tables.createTemporarySystemFunction("ParseNumber", ParseNumber.class);

        assertThatThrownBy(
                        () ->
                                Flink.rows(
                                        tables.sqlQuery(
                                                "SELECT ParseNumber(m) FROM (VALUES '1', 'card=4111') AS t(m)")))
                .extracting(ExceptionUtils::stringifyException, STRING)
                .contains(
                        "ParseNumber cannot parse a record: it throws java.lang.NumberFormatException",
                        "ParseNumber.parse(ParsingTest.java:")
                .doesNotContain("card=");
        assertThatThrownBy(() -> new ParseNumbers().eval("1,x"))
                .hasMessageContainingAll("ParseNumbers cannot parse", "SkipsBadRecords")
                .hasRootCauseMessage(NumberFormatException.class.getName());
    }

    @Test
    void theLogOfASkippedRecordDoesNotQuoteIt() {
        StringWriter log = new StringWriter();
        Appender appender = WriterAppender.newBuilder().setName("test").setTarget(log).build();
        Logger logger = (Logger) LogManager.getLogger(QuotesEverywhere.class.getName());
        appender.start();
        logger.addAppender(appender);
        logger.setLevel(Level.WARN);
        try {
            assertThat(new QuotesEverywhere().eval("card=4111")).isNull();
        } finally {
            logger.removeAppender(appender);
        }

        assertThat(log.toString())
                .contains("Skipped bad record number 1", "IOException", "NumberFormatException")
                .doesNotContain("card=");
    }

    @Test
    void refusingGeneratedTextBreaksNoLaw() {
        assertThatScalar(ParseNumber.class).obeysLaws();
        assertThatTable(ParseNumbers.class).obeysLaws();
    }

    @Test
    void skippedRecordsAreCountedAndGiveNoneOfTheirRows() throws Exception {
        TableEnvironment tables =
                Flink.tables(
                        Map.of("metrics.reporter.test.factory.class", Reporter.class.getName()));
        tables.createTemporarySystemFunction("TryParseNumber", TryParseNumber.class);
        tables.createTemporarySystemFunction("TryParseNumbers", TryParseNumbers.class);

        List<Row> rows =
                Flink.rows(
                        tables.sqlQuery(
                                """
                                SELECT TryParseNumber(m), n
                                FROM (VALUES '123', '4,5', '6,x') AS t(m)
                                LEFT JOIN LATERAL TABLE(TryParseNumbers(m)) AS f(n) ON TRUE
                                """));

        assertThat(rows)
                .containsExactlyInAnyOrder(
                        Row.of(123, 123), Row.of(null, 4), Row.of(null, 5), Row.of(null, null));
        assertThat(METRICS.get(TryParseNumber.class.getName()).getCount()).isEqualTo(3);
        assertThat(METRICS.get(TryParseNumbers.class.getName()).getCount()).isEqualTo(1);
    }

    @Test
    void anErrorFromDownstreamIsNeverSkipped() {
        for (ParsingTable<String, Integer> function :
                List.of(new TryParseNumbers(), new CollectsWhileParsing())) {
            function.setCollector(
                    collector(
                            row -> {
                                throw new IllegalStateException("the sink is down");
                            }));

            assertThatThrownBy(() -> function.eval("1")).hasMessage("the sink is down");
        }
    }

    @Test
    void aTableFunctionUpstreamDoesNotKeepARecordFromBeingSkipped() throws Exception {
        List<Integer> rows = new ArrayList<>();
        TryParseNumbers downstream = new TryParseNumbers();
        downstream.setCollector(collector(rows::add));
        ParseNumbers upstream = new ParseNumbers();
        upstream.setCollector(
                collector(number -> downstream.eval(number == 2 ? "bad" : "" + number)));

        upstream.eval("1,2,3");

        assertThat(rows).containsExactly(1, 3);
    }

    private static Collector<Integer> collector(ThrowingConsumer<Integer> consumer) {
        return new Collector<>() {
            @Override
            public void collect(Integer row) {
                consumer.accept(row);
            }

            @Override
            public void close() {}
        };
    }
}
