package dev.udfkit.sdk.methods;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.udfkit.sdk.methods.Compilation.Message;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each line of a table is a finding, a part of its message, and the members of a class that gets
 * it.
 */
class MethodFindingsTest {
    @TempDir Path folder;

    @TestFactory
    Stream<DynamicTest> whatGetsNoFunction() {
        return expect(
                """
                InvalidMethod | Make it public | @SqlFunction private static int f(int a) { return a; }
                InvalidMethod | Make it public | @SuppressWarnings("udfkit") @SqlFunction private static int f(int a) { return a; }
                InvalidMethod | private class | private static class In { @SqlFunction static int f(int a) { return a; } }
                InvalidMethod | returns nothing | @SqlFunction static void f(int a) {}
                InvalidMethod | ARRAY[...] | @SqlFunction static int f(int... a) { return 1; }
                InvalidMethod | Declare it as Integer | @SqlFunction static int f(@Nullable int a) { return a; }
                InvalidMethod | throws Throwable | @SqlFunction static int f(int a) throws Throwable { return a; }
                InvalidMethod | Flink function already | static class In extends ScalarFunction { @SqlFunction public int eval(int a) { return a; } }
                InvalidMethod | Rename the field | record R(String error) {} @SqlFunction(onError = OnError.COLUMN) static R f() { return null; }
                MisplacedOptional | 'a' stands before the required 'b' | @SqlFunction static int f(Optional<Long> a, int b) { return b; }
                NoSqlType | @DataTypeHint("DECIMAL(38, 10)") | @SqlFunction static int f(BigDecimal a) { return 1; }
                NoSqlType | @DataTypeHint("DECIMAL(38, 10)") | @SqlFunction static Stream<BigDecimal> f() { return null; }
                NoSqlType | defaultDecimalPrecision | @SqlFunction static int f(List<BigDecimal> a) { return 1; }
                NoSqlType | The field 'price' | record R(BigDecimal price) {} @SqlFunction static R f() { return null; }
                NoSqlType | List<T> | @SqlFunction static int f(Set<String> a) { return 1; }
                NoSqlType | the enum | enum Side { BUY } @SqlFunction static Side f() { return null; }
                NoSqlType | OffsetDateTime | @SqlFunction static int f(OffsetDateTime a) { return 1; }
                NoSqlType | wildcard | @SqlFunction static Stream<?> f() { return null; }
                NoSqlType | whole argument | record R(@DataTypeHint("RAW") UUID id) {} @SqlFunction static R f() { return null; }
                NoSqlType | no required parameter | @SqlFunction static <T> T f(Optional<T> a) { return null; }
                NoSqlType | T extends Runnable | @SqlFunction static <T extends Runnable> T f(T a) { return a; }
                NoSqlType | U extends T | @SqlFunction static <T, U extends T> T f(T a, U b) { return b; }
                InvalidStructuredType | contains itself | record R(List<R> children) {} @SqlFunction static R f() { return null; }
                InvalidStructuredType | contains itself | record R<X>(R<List<X>> next) {} @SqlFunction static R<Long> f() { return null; }
                InvalidStructuredType | cannot read [n] | static class R { private int n; } @SqlFunction static R f() { return null; }
                InvalidStructuredType | cannot build | static class R { final int n = 1; } @SqlFunction static int f(R r) { return 1; }
                InvalidStructuredType | is private | private record R(int n) {} @SqlFunction static R f() { return null; }
                HintMismatch | a hint says INT | @SqlFunction static int f(@DataTypeHint("INT") String a) { return 1; }
                HintMismatch | has 1 fields | record R(int n) {} @SqlFunction static @DataTypeHint("ROW<a INT, b INT>") R f() { return null; }
                HintMismatch | Remove NOT NULL | @SqlFunction static @DataTypeHint("INT NOT NULL") int f(int a) { return a; }
                InvalidTypeString | Write BIGINT | @SqlFunction static int f(@DataTypeHint("LONG") long a) { return 1; }
                InvalidHint | make it an Optional | @SqlFunction static int f(@ArgumentHint(isOptional = true) Long a) { return 1; }
                InvalidHint | @FunctionHint has no effect | @FunctionHint(output = @DataTypeHint("INT")) @SqlFunction static int f() { return 1; }
                InvalidHint | has type variables | @SqlFunction static <T> T f(T a, @DataTypeHint("RAW") UUID b) { return a; }
                NotCreatable | takes nothing or a FunctionContext | static class In { In(int n) {} @SqlFunction int f() { return 1; } }
                NotCreatable | class around it | class In { @SqlFunction int f() { return 1; } }
                NotCreatable | no concrete class | interface In { @SqlFunction int f(); }
                OverloadMismatch | a table | @SqlFunction static int f() { return 1; } @SqlFunction static Stream<Long> f(int a) { return null; }
                OverloadMismatch | names in SQL | @SqlFunction static int f() { return 1; } @SqlFunction(name = "g") static int f(int a) { return a; }
                AmbiguousOverloads | 1 arguments | @SqlFunction static int f(int a) { return a; } @SqlFunction static int f(Integer a, Optional<Long> b) { return a; }
                AmbiguousOverloads | 1 arguments | @SqlFunction static int f(String a) { return 1; } @SqlFunction static <T> T f(T a) { return a; }
                UnsupportedKind | COALESCE | @SqlFunction static CompletionStage<Long> f(@Nullable Long a) { return null; }
                DuplicateName | Rename the method | @SqlFunction static int f() { return 1; } @SqlFunction(name = "g") static int F() { return 1; }
                """);
    }

    @TestFactory
    Stream<DynamicTest> whatTheCheckerFindsInAFunction() {
        return expect(
                """
                DuplicateName | already named 'two_words' | @SqlFunction static int twoWords() { return 1; } @SqlFunction static int two_words() { return 2; }
                DuplicateName | already named | @SqlFunction(name = "BOTH2") public static class In extends ScalarFunction { public int eval() { return 1; } } @SqlFunction static int both2() { return 1; }
                BuiltInName | array_sort | @SqlFunction static int arraySort(String a) { return 1; }
                InvalidName | missing | @SqlFunction public static class In extends ScalarFunction { public int eval() { return 1; } }
                RoundedDecimal | without a scale | @SqlFunction static int rounded(@DataTypeHint("DECIMAL") BigDecimal a) { return 1; }
                Nondeterministic | deterministic = false | @SqlFunction static double dice() { return Math.random(); } @SqlFunction(deterministic = false) static double coin() { return Math.random(); }
                NotThreadSafe | 'SEEN' | static final Set<Long> SEEN = new HashSet<>(); final Set<Long> own = new HashSet<>(); @SqlFunction boolean isNew(long a) { return own.add(a) && SEEN.add(a); }
                """);
    }

    @Test
    void aClassThatDoesNotResolveIsLeftToTheCompiler() {
        String source = "class Shop { @SqlFunction static int f(Missing a) { return 1; } }";

        assertThat(Compilation.of(folder, Map.of("Shop", source)).messages())
                .extracting(Message::text)
                .singleElement()
                .asString()
                .startsWith("cannot find symbol");
    }

    @Test
    void functionsAreGeneratedWithTheChecksOffAndMissedWithoutProcessing() {
        Map<String, String> sources =
                Map.of("Shop", "class Shop { @SqlFunction static int f() { return 1; } }");

        assertThat(
                        Compilation.of(folder.resolve("off"), sources, "-Xplugin:udfkit off")
                                .output()
                                .resolve("acme/Shop_F.class"))
                .exists();
        assertThat(Compilation.of(folder.resolve("none"), sources, "-proc:none").messages())
                .singleElement()
                .matches(
                        message ->
                                message.isError() && message.text().startsWith("[NotGenerated]"));
    }

    private Stream<DynamicTest> expect(String table) {
        List<String[]> rows = table.lines().map(line -> line.split(" \\| ", 3)).toList();
        Map<String, String> sources = new HashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            sources.put("Case" + i, "public class Case" + i + " {\n" + rows.get(i)[2] + "\n}");
        }
        List<Message> messages = Compilation.of(folder, sources).messages();
        assertThat(messages)
                .allMatch(message -> sources.containsKey(message.file()) && message.line() == 2);
        return IntStream.range(0, rows.size())
                .mapToObj(
                        i ->
                                dynamicTest(
                                        rows.get(i)[2],
                                        () ->
                                                assertThat(messages)
                                                        .filteredOn(
                                                                message ->
                                                                        message.file()
                                                                                .equals("Case" + i))
                                                        .extracting(Message::text)
                                                        .singleElement()
                                                        .asString()
                                                        .startsWith("[" + rows.get(i)[0] + "]")
                                                        .contains(rows.get(i)[1])));
    }
}
