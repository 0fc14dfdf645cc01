package dev.udfkit.sdk.methods;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.sdk.Flink;
import dev.udfkit.sdk.SqlFunction;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How queries call generated functions: casts, overloads, type variables, hints and names. */
class MethodCallsTest {
    private static final String SHOP =
            """
            class Shop {
                record Pair<A, B>(B second, A first) {}
                static class Base { public String zone = "z"; }
                static class Line extends Base { public int count = 2; public String article = "a"; }
                static class List { int own = 1; }

                /**
                 * Gives <b>{@code "a" < {b}}</b> &amp; {@link String#length() \\\\u0022 lengths} of {@link Shop}, in €.
                 *
                 * <p>Twice @ {@literal @}x.
                 * @param net left out
                 */
                @SqlFunction static long grossCents(long net, int percent, Optional<Long> extra) { return net + percent + extra.orElse(100L); }
                @SqlFunction(description = "*/ \\"\\n\\\\u000a") static String toJSONText(long value) { return "long"; }
                @SqlFunction static int toJSONText(String value) { return 1; }
                static String toJSONText(Object value) { return "not a function"; }
                @SqlFunction static <T> T lastOr(java.util.List<? extends T> values, T other) { return values.isEmpty() ? other : values.get(values.size() - 1); }
                @SqlFunction static <T extends Number> double half(T value) { return value.doubleValue() / 2; }
                @SqlFunction static <A, B> Pair<A, B> swap(A a, B b) { return new Pair<>(b, a); }
                @SqlFunction static <T> int sizeOf(java.util.List<T> values) { return values.size(); }
                @SqlFunction static <K, V> String sizeOf(Map<K, V> values) { return "map of " + values.size(); }
                @SqlFunction static <T> long distinctCount(T[] values) { return Stream.of(values).distinct().count(); }
                @SqlFunction static Stream<Line> lines(Optional<Integer> count) { return Stream.generate(Line::new).limit(count.orElse(1)); }
                @SqlFunction static Stream<String> lines(String text, String more) { return Stream.of(text + more); }
                @SqlFunction static String describeLine(Line line, long times) { return line.zone + line.count * times + line.article; }
                @SqlFunction static <T> Stream<T> eachOf(java.util.List<T> values) { return values.stream(); }
                @SqlFunction static <Row> Stream<Pair<Row, Row>> hiding(Row Shop, int TableRows) { return Stream.of(new Pair<>(Shop, Shop)); }
                @SqlFunction static IntStream upTo(int last) { return IntStream.rangeClosed(1, last); }
                @SqlFunction static List ownList() { return new List(); }
                @SqlFunction static @DataTypeHint("RAW") StringBuilder builder(String text) { return new StringBuilder(text); }
                @SqlFunction static String reversed(@DataTypeHint("RAW") StringBuilder text) { return text.reverse().toString(); }
                @SqlFunction static String classOf(@DataTypeHint(inputGroup = InputGroup.ANY) Object value) { return value.getClass().getSimpleName(); }
                @SqlFunction static long epochDay(@DataTypeHint(value = "DATE", bridgedTo = Integer.class) Integer day) { return day; }
                @SqlFunction static LocalTime later(LocalTime time) { return time.plusHours(1); }
                @SqlFunction static org.apache.flink.api.java.tuple.Tuple2<String, Long> tuple(@Nullable byte[] bytes) { return org.apache.flink.api.java.tuple.Tuple2.of("t", bytes == null ? -1L : 1L); }
                @SqlFunction static @DataTypeHint(defaultDecimalPrecision = 3, defaultDecimalScale = 1) java.util.List<BigDecimal> tenths() { return java.util.List.of(new BigDecimal("1.25")); }
                static class Inner { @SqlFunction(deterministic = false) @Deprecated long ticket() { return System.nanoTime(); } }
            }
            """;

    private static URLClassLoader loader;
    private static TableEnvironment tables;

    @BeforeAll
    static void compileAndRegister(@TempDir Path folder) throws Exception {
        Compilation compilation = Compilation.of(folder, Map.of("Shop", SHOP));
        assertThat(compilation.messages()).isEmpty();
        loader = compilation.load();
        tables =
                TableEnvironment.create(
                        EnvironmentSettings.newInstance()
                                .withConfiguration(
                                        Flink.configuration(
                                                Map.of(
                                                        "pipeline.classpaths",
                                                        loader.getURLs()[0].toString())))
                                .withClassLoader(loader)
                                .build());
        try (Stream<Path> files = Files.list(compilation.output().resolve("acme"))) {
            for (Path file :
                    files.filter(file -> file.toString().matches(".*Shop_\\w+\\.class")).toList()) {
                Class<? extends UserDefinedFunction> function =
                        function(file.getFileName().toString().replace(".class", ""));
                tables.createTemporaryFunction(
                        function.getAnnotation(SqlFunction.class).name(), function);
            }
        }
        tables.executeSql(
                "CREATE TABLE events (n INT, code VARCHAR(2), ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'datagen')");
    }

    @AfterAll
    static void closeLoader() throws Exception {
        loader.close();
    }

    @Test
    void callsOnColumnsAndOnLiterals() throws Exception {
        Map<String, String> calls =
                Map.ofEntries(
                        Map.entry("gross_cents(ONE, 2)", "103"),
                        Map.entry("gross_cents(ONE, 2, 3)", "6"),
                        Map.entry("gross_cents(ONE, 2, NULL)", "103"),
                        Map.entry("gross_cents(NULL, ONE)", "null"),
                        Map.entry("to_json_text(ONE)", "long"),
                        Map.entry("to_json_text(TEXT)", "1"),
                        Map.entry("last_or(ARRAY[10000000000, NULL], ONE)", "null"),
                        Map.entry("last_or(ARRAY[1], 10000000000 + ONE)", "1"),
                        Map.entry("last_or(ARRAY['abc'], TEXT)", "abc"),
                        Map.entry("last_or(ARRAY[TEXT], NULL)", "null"),
                        Map.entry("describe_line(ROW(TEXT, CAST(2 AS TINYINT), 'b'), ONE)", "x2b"),
                        Map.entry("half(ONE)", "0.5"),
                        Map.entry("swap(ONE, ARRAY[TEXT])", "+I[[x], 1]"),
                        Map.entry("size_of(ARRAY[ONE, 2])", "2"),
                        Map.entry("size_of(MAP[ONE, 2])", "map of 1"),
                        Map.entry("distinct_count(ARRAY[ARRAY[ONE], ARRAY[1]])", "1"),
                        Map.entry("own_list()", "+I[1]"),
                        Map.entry("reversed(builder(TEXT || 'y'))", "yx"),
                        Map.entry("class_of(ONE)", "Integer"),
                        Map.entry("epoch_day(DATE '1970-01-03')", "2"),
                        Map.entry("later(TIME '10:00:01')", "11:00:01"),
                        Map.entry("tuple(NULL)", "+I[t, -1]"),
                        Map.entry("tenths()[ONE]", "1.3"));
        List<String> queried = List.copyOf(calls.keySet());
        String columns = String.join(", ", queried);

        Row row =
                Flink.rows(
                                tables.sqlQuery(
                                        "SELECT %s, %s FROM (SELECT n, CAST('x' AS STRING) || SUBSTRING('', n) AS s FROM LATERAL TABLE(up_to(1)) AS t (n))"
                                                .formatted(
                                                        columns.replace("ONE", "n")
                                                                .replace("TEXT", "s"),
                                                        columns.replace("ONE", "1")
                                                                .replace("TEXT", "'x'"))))
                        .get(0);

        for (int i = 0; i < row.getArity(); i++) {
            String call = queried.get(i % queried.size());
            assertThat(Row.of(row.getField(i))).as(call).hasToString("+I[" + calls.get(call) + "]");
        }
    }

    @Test
    void overloadsOfATableFunctionHaveColumnsOfTheirOwn() throws Exception {
        assertThat(
                        Flink.rows(
                                tables.sqlQuery(
                                        "SELECT * FROM (VALUES (1)), LATERAL TABLE(lines(1)), LATERAL TABLE(lines('a', 'b')) AS t (joined)")))
                .hasToString("[+I[1, z, 2, a, ab]]");
    }

    @Test
    void aTypeVariableIsOneColumnSoThatANullRowIsKept() throws Exception {
        assertThat(
                        Flink.rows(
                                tables.sqlQuery(
                                        "SELECT output FROM LATERAL TABLE(each_of(ARRAY[ROW(1, 'a'), CAST(NULL AS ROW<n INT, s STRING>)]))")))
                .hasToString("[+I[+I[1, a]], +I[null]]");
    }

    @Test
    void aCallMayNameItsArguments() {
        assertThat(typeOf("epoch_day(`day` => CAST(ts AS DATE))")).isEqualTo("BIGINT");
    }

    @Test
    void aTimeIsAsFineAsThePlannerAllows() {
        assertThat(typeOf("later(CAST(ts AS TIME))")).isEqualTo(RandomTypes.TIME);
    }

    @Test
    void columnsComeInTheOrderOfTheirDeclaration() {
        assertThat(
                        tables.sqlQuery("SELECT * FROM LATERAL TABLE(lines())")
                                .getResolvedSchema()
                                .getColumnNames())
                .containsExactly("zone", "count", "article");
        assertThat(typeOf("swap(n, TRUE)")).isEqualTo("ROW<`second` BOOLEAN, `first` INT>");
    }

    @Test
    void aTypeVariableHasTheCommonTypeWithoutLengthOrTimeAttribute() {
        assertThat(typeOf("last_or(ARRAY[CAST(n AS BIGINT)], n)")).isEqualTo("BIGINT");
        assertThat(typeOf("last_or(ARRAY[code], code)")).isEqualTo("STRING");
        assertThat(typeOf("swap(ts, code)"))
                .isEqualTo("ROW<`second` STRING, `first` TIMESTAMP(3)>");
    }

    @Test
    void aTypeVariableRefusesWhatJavaWouldAndACastThatLosesNulls() {
        for (String call :
                List.of(
                        "half(code)",
                        "last_or(ARRAY[n], ts)",
                        "last_or(n, n)",
                        "last_or(ARRAY[n], 10000000000)")) {
            assertThatThrownBy(() -> typeOf(call))
                    .as(call)
                    .hasStackTraceContaining("Each type variable needs one type");
        }
    }

    @Test
    void theDescriptionIsTheJavadocAsText() throws Exception {
        assertThat(function("Shop_GrossCents").getAnnotation(SqlFunction.class).description())
                .isEqualTo("Gives \"a\" < {b} & \\\\u0022 lengths of Shop, in €. Twice @ @x.");
        assertThat(function("Shop_ToJSONText").getAnnotation(SqlFunction.class).description())
                .isEqualTo("*/ \"\n\\u000a");
    }

    @Test
    void onlyADeterministicCallIsFolded() {
        assertThat(
                        tables.explainSql("SELECT ticket(), gross_cents(1, 2) FROM events")
                                .split("Optimized Execution Plan", -1)[1])
                .contains("ticket()", "103");
    }

    private static String typeOf(String call) {
        return tables.sqlQuery("SELECT " + call + " FROM events")
                .getResolvedSchema()
                .getColumnDataTypes()
                .get(0)
                .toString();
    }

    private static Class<? extends UserDefinedFunction> function(String name) throws Exception {
        return loader.loadClass("acme." + name).asSubclass(UserDefinedFunction.class);
    }
}
