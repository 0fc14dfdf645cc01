package dev.udfkit.sdk.methods;

import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.udfkit.sdk.internal.methods.ResultColumn;
import java.math.BigDecimal;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.Row;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad records, futures and resources in generated functions. */
class MethodFailuresTest {
    private static final String SHOP =
            """
            public class Shop implements AutoCloseable {
                public static final List<String> EVENTS = new CopyOnWriteArrayList<>();
                record Item(int count) {}
                private final String unit;

                Shop() { throw new IllegalStateException(); }
                Shop(FunctionContext context) { unit = context.getJobParameter("unit", ""); EVENTS.add("open"); }
                @Override public void close() { EVENTS.add("close"); }

                @SqlFunction static String firstLetter(String text) { return text.substring(0, text.offsetByCodePoints(0, 1)); }
                @SqlFunction static int magic(String text) {
                    if (text.hashCode() * 31 == text.length() + 1234567) {
                        return 1;
                    }
                    return 0;
                }
                @SqlFunction String withUnit(int n) { return n + unit; }
                @SqlFunction static int parseCount(String text) { return Integer.parseInt(text); }
                @SqlFunction(onError = OnError.SKIP) static int nap(String text) throws Exception { throw new InterruptedException(); }
                @SqlFunction(onError = OnError.SKIP) static @DataTypeHint("DECIMAL(3, 1)") BigDecimal price(String text) { return new BigDecimal(text); }
                @SqlFunction(onError = OnError.COLUMN) static int countOf(Item item) { return item.count(); }
                @SqlFunction(onError = OnError.COLUMN) static @DataTypeHint("ROW<a INT, b INT>") Row named(int b) { Row row = Row.withNames(); row.setField("b", b); return row; }
                @SqlFunction(onError = OnError.SKIP) static Stream<Integer> numbers(String text) { return Stream.of(text.split(",")).map(Integer::valueOf).onClose(() -> EVENTS.add("closed " + text)); }
                @SqlFunction(onError = OnError.COLUMN) static Stream<Item> items(String text) { return Stream.of(new Item(1), null); }
                @SqlFunction static CompletionStage<Long> lookUp(String how) {
                    switch (how) {
                        case "throws": throw new IllegalStateException("secret");
                        case "null": return null;
                        case "fails": return CompletableFuture.<Long>failedFuture(new java.io.IOException("secret")).thenApply(n -> n);
                        default: throw new StackOverflowError();
                    }
                }
                static class Cursor implements Iterator<String>, AutoCloseable {
                    @Override public boolean hasNext() { return true; }
                    @Override public String next() { throw new IllegalStateException(); }
                    @Override public void close() { EVENTS.add("closed cursor"); }
                }
                @SqlFunction(onError = OnError.SKIP) static Iterator<String> browse(String text) { return new Cursor(); }
                @SqlFunction(onError = OnError.SKIP) static Period ages(int years) { return Period.ofYears(years); }
            }
            """;

    private static URLClassLoader loader;

    @BeforeAll
    static void compile(@TempDir Path folder) throws Exception {
        Compilation compilation = Compilation.of(folder, Map.of("Shop", SHOP));
        assertThat(compilation.messages()).isEmpty();
        loader = compilation.load();
    }

    @AfterAll
    static void closeLoader() throws Exception {
        loader.close();
    }

    @Test
    void aFailureNamesTheMethodAndQuotesNoRecord() {
        Throwable failure =
                catchThrowable(() -> eval("ParseCount", String.class, "secret")).getCause();

        assertThat(failure)
                .hasMessageContainingAll("Shop.parseCount", "NumberFormatException", "onError");
        assertThat(ExceptionUtils.stringifyException(failure))
                .contains("at acme.Shop.parseCount")
                .doesNotContain("secret");
    }

    @Test
    void theLawsTellACrashFromARefusalAndPointAtTheMethod() throws Exception {
        assertThatScalar(function("ParseCount")).obeysLaws();

        assertThatThrownBy(() -> assertThatScalar(function("FirstLetter")).obeysLaws())
                .hasMessageContaining("IndexOutOfBoundsException")
                .hasStackTraceContaining("Shop.java:10")
                .hasMessageNotContainingAny("Shop_FirstLetter.java", "BadRecord");
    }

    @Test
    void linesThatNeverRanAreTheMethods() throws Exception {
        assertThatThrownBy(() -> assertThatScalar(function("Magic")).obeysLaws())
                .hasMessageContaining("ran 2 of 3 lines; not run: Shop.java:13.");
    }

    @Test
    void anInterruptionIsNoBadRecord() {
        assertThatThrownBy(
                        () -> {
                            assertThatScalar(function("Nap")).given("a").returns(null);
                        })
                .hasStackTraceContaining("InterruptedException");
    }

    @Test
    void aValueThatDoesNotFitIsABadRecord() throws Exception {
        assertThatScalar(function("Price"))
                .given("99.94")
                .returns(99.9)
                .hasMetric("numBadRecordsSkipped", 0);
        assertThatScalar(function("Price"))
                .given("99.95")
                .returns(null)
                .hasMetric("numBadRecordsSkipped", 1);
        assertThatScalar(function("Ages")).given(Integer.MAX_VALUE).returns(null);
        assertThat(eval("CountOf", Row.class, new Row(1)))
                .isEqualTo(
                        Row.of(
                                null,
                                "the field 'count' of Item is primitive, and cannot be NULL."));
    }

    @Test
    void aRowOfNamesGainsItsErrorColumn() throws Exception {
        assertThat(eval("Named", Integer.class, 2)).isEqualTo(Row.of(null, 2, null));
    }

    @Test
    void aRecordThatFailsHalfwayGivesNoneOfItsRows() throws Exception {
        assertThatTable(function("Numbers"))
                .given("1,x")
                .emitsNothing()
                .hasMetric("numBadRecordsSkipped", 1);
        assertThatTable(function("Items")).given("a").emits(row(null, "one of its rows is null."));
        assertThat(events()).contains("closed 1,x");
    }

    @Test
    void anIteratorIsClosedIfItCanBe() throws Exception {
        assertThatTable(function("Browse")).given("a").emitsNothing();
        assertThat(events()).contains("closed cursor");
    }

    @ParameterizedTest
    @CsvSource({
        "throws, IllegalStateException",
        "null, null instead of a stage",
        "fails, throws java.io.IOException",
        "error, StackOverflowError"
    })
    void theFutureCompletesWhenTheMethod(String how, String message) throws Exception {
        CompletableFuture<Long> future = new CompletableFuture<>();
        Class<?> function = function("LookUp");

        function.getMethod("eval", CompletableFuture.class, String.class)
                .invoke(function.getConstructor().newInstance(), future, how);

        assertThat(future).isCompletedExceptionally();
        assertThat(ExceptionUtils.stringifyException(catchThrowable(future::join)))
                .contains(message)
                .doesNotContain("secret");
    }

    @Test
    void anInstanceIsCreatedFromTheContextAndClosed() throws Exception {
        assertThatScalar(function("WithUnit"))
                .withJobParameter("unit", "kg")
                .given(2)
                .returns("2kg");

        assertThat(events()).containsSubsequence("open", "close");
        assertThat(Collections.frequency(events(), "close"))
                .isEqualTo(Collections.frequency(events(), "open"));
    }

    @Test
    void aDecimalFitsExactlyWhenFlinkKeepsIt() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            int precision = 1 + random.nextInt(5);
            int scale = random.nextInt(precision + 1);
            long digits =
                    random.nextBoolean()
                            ? random.nextInt(2000) - 1000
                            : 99_990 + random.nextInt(20);
            BigDecimal value = BigDecimal.valueOf(digits, random.nextInt(10) - 3);

            assertThat(fits("DECIMAL(" + precision + ", " + scale + ")", value))
                    .as("%s in DECIMAL(%d, %d)", value, precision, scale)
                    .isEqualTo(DecimalData.fromBigDecimal(value, precision, scale) != null);
        }
    }

    @Test
    void otherValuesFitWithinTheirLimits() {
        assertThat(
                        fits(
                                "MAP<STRING, ARRAY<VARCHAR(2)>>",
                                Map.of("key", new String[] {"😀😀", null})))
                .isTrue();
        assertThat(fits("DATE", LocalDate.of(9999, 12, 31).plusDays(1))).isTrue();
        Map.of(
                        "MAP<STRING, ARRAY<VARCHAR(2)>>",
                        Map.of("key", new String[] {"abc"}),
                        "MULTISET<CHAR(1)>",
                        Map.of("ab", 1),
                        "VARBINARY(1)",
                        new byte[2],
                        "DATE",
                        LocalDate.MAX,
                        "TIMESTAMP(3)",
                        LocalDateTime.MIN,
                        "TIMESTAMP_LTZ(3)",
                        Instant.MAX,
                        "ROW<a INT NOT NULL>",
                        new Row(1),
                        "INTERVAL SECOND(3)",
                        Duration.ofSeconds(Long.MAX_VALUE),
                        "ROW<a BIGINT>",
                        Row.of(1),
                        "ROW<a INT>",
                        new Row(2))
                .forEach((type, value) -> assertThat(fits(type, value)).as(type).isFalse());
    }

    private static boolean fits(String type, Object value) {
        ResultColumn resultType = ResultColumn.of(type);
        return catchThrowable(() -> resultType.check(value)) == null;
    }

    private static Object eval(String method, Class<?> parameter, Object argument)
            throws Exception {
        Class<?> function = function(method);
        return function.getMethod("eval", parameter)
                .invoke(function.getConstructor().newInstance(), argument);
    }

    private static List<String> events() throws Exception {
        return ((List<?>) loader.loadClass("acme.Shop").getField("EVENTS").get(null))
                .stream().map(String::valueOf).toList();
    }

    private static Class<? extends UserDefinedFunction> function(String method) throws Exception {
        return loader.loadClass("acme.Shop_" + method).asSubclass(UserDefinedFunction.class);
    }
}
