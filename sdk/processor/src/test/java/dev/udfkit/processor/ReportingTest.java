package dev.udfkit.processor;

import static dev.udfkit.processor.Aggregates.GOOD_RETRACT;
import static dev.udfkit.processor.Aggregates.IMPORTS;
import static dev.udfkit.processor.Aggregates.NEAR_MISS;
import static dev.udfkit.processor.Aggregates.WRONG_RETRACT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.processor.Javac.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportingTest {

    @TempDir Path output;

    @Test
    void messageSaysWhatIsWrongWhatFlinkDoesAndWhatToWrite() {
        assertThat(compile(Aggregates.with(WRONG_RETRACT)))
                .singleElement()
                .satisfies(
                        message -> {
                            assertThat(message.line()).isEqualTo(6);
                            assertThat(message.text())
                                    .startsWith(
                                            "[RetractMismatch] No retract matches accumulate(Acc, Long). Flink runs the function on inserts, then rejects")
                                    .contains("Write: public void retract(Acc acc, Long value)")
                                    .endsWith("See docs/findings.md#retractmismatch in udfkit.");
                        });
    }

    @Test
    void misspeltMethodGetsItsNameSuggested() {
        assertThat(
                        compile(
                                IMPORTS
                                        + "public class Sum extends ScalarFunction { public Long evl(Long value) { return value; } }"))
                .singleElement()
                .extracting(Message::text)
                .asString()
                .contains("Rename 'evl': public Long eval(Long value)");
    }

    @Test
    void failedBuildWritesNoClassThatCouldMakeTheNextLookUpToDate() {
        Map<String, String> sources =
                new TreeMap<>(
                        Map.of("First", "class First {}", "Sum", Aggregates.with(WRONG_RETRACT)));

        assertThat(names(Javac.compile(sources, output))).containsExactly("RetractMismatch");
        assertThat(output).isEmptyDirectory();
    }

    @Test
    void findingStandsOnTheFieldInAnotherFileAndComesOnce() {
        String function =
                IMPORTS
                        + "public class %s extends ScalarFunction { public Point eval() { return null; } }";
        Map<String, String> sources =
                new TreeMap<>(
                        Map.of(
                                "Point",
                                "public class Point {\n private int x; }",
                                "First",
                                function.formatted("First"),
                                "Second",
                                function.formatted("Second")));

        assertThat(Javac.compile(sources, output))
                .extracting(message -> message.file() + ":" + message.line())
                .containsExactly("Point:2");
    }

    @Test
    void partialRecompileReadsTheRestFromClassFiles() {
        assertThat(
                        Javac.compile(
                                Map.of(
                                        "Frozen",
                                                "public class Frozen { public final long x; public Frozen(long x) { this.x = x; } }",
                                        "Hidden", "public class Hidden { private long x; }",
                                        "Base",
                                                IMPORTS
                                                        + "public abstract class Base<T> extends ScalarFunction { static { if (true) System.exit(1); } public T eval(@DataTypeHint(\"INT\") Object x) { return null; } }"),
                                output))
                .isEmpty();

        assertThat(
                        Javac.compile(
                                Map.of("Good", "public class Good extends Base<Frozen> {}"),
                                output,
                                "-proc:none"))
                .isEmpty();
        assertThat(Javac.compile(Map.of("Bad", "public class Bad extends Base<Hidden> {}"), output))
                .extracting(message -> message.file() + " " + message.name())
                .containsExactly("Bad InvalidStructuredType");
    }

    @ParameterizedTest
    @CsvSource({"RetractMismatch, 0", "udfkit, 0", "MergeMismatch, 1"})
    void suppressionSilencesAnErrorByItsName(String name, int findings) {
        String suppression = "@SuppressWarnings({\"unused\", \"" + name + "\"}) ";

        assertThat(compile(Aggregates.with(suppression + WRONG_RETRACT))).hasSize(findings);
        assertThat(
                        compile(
                                Aggregates.with(WRONG_RETRACT)
                                        .replace(
                                                "public class Sum",
                                                suppression + "public class Sum")))
                .hasSize(findings);
    }

    @Test
    void suppressionOnALocalVariableCoversItsAnonymousClass() {
        assertThat(
                        compile(
                                IMPORTS
                                        + "class Sum { void run() { @SuppressWarnings(\"ClassNotPublic\") Object f = new ScalarFunction() { public Long eval() { return 1L; } }; } }"))
                .isEmpty();
    }

    @Test
    void modeTurnsChecksOffOrWarningsIntoErrors() {
        String option = "-Xplugin:udfkit ";
        assertThat(compile(Aggregates.with(WRONG_RETRACT), option + "off")).isEmpty();
        assertThat(compile(Aggregates.with(NEAR_MISS), option + "on"))
                .extracting(Message::isError)
                .containsExactly(false);
        assertThat(compile(Aggregates.with(NEAR_MISS), option + "strict"))
                .extracting(Message::isError)
                .containsExactly(true);
        assertThat(compile(Aggregates.with(GOOD_RETRACT), option + "stirct"))
                .extracting(Message::text)
                .containsExactly("udfkit has no mode 'stirct'. Use on, strict or off.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Object f = new ScalarFunction() { public Long eval() { return 1L; } };",
                "static { class Local extends ScalarFunction { public Long eval() { return 1L; } } }",
                "Runnable r = () -> new Object() { class Member extends ScalarFunction { public Long eval() { return 1L; } } };",
                "enum E { A(new ScalarFunction() { public Long eval() { return 1L; } }); E(Object f) {} }",
                "interface A { interface B { class C { static class D extends ScalarFunction { public Long eval() { return 1L; } } } } }"
            })
    void findsAFunctionAnywhereInAClassThatIsNone(String member) {
        assertThat(names(compile(IMPORTS + "class Sum { " + member + " }")))
                .containsExactly("ClassNotPublic");
    }

    @Test
    void findsARegistrationInAnotherFileThatImportsNothing() {
        assertThat(
                        names(
                                Javac.compile(
                                        Map.of(
                                                "Sum",
                                                IMPORTS
                                                        + "public class Sum extends ScalarFunction { public Sum(int a) {} public Long eval() { return 1L; } static org.apache.flink.table.api.TableEnvironment tables; }",
                                                "Job",
                                                "class Job { void run() { Sum.tables.createTemporaryFunction(\"sum\", Sum.class); } }"),
                                        output)))
                .containsExactly("NoUsableConstructor");
    }

    @Test
    void reportsASharedFaultyTypeInEveryFunction() {
        String function =
                IMPORTS
                        + "public class %s extends ScalarFunction { public @DataTypeHint(\"DECIMAL\") java.math.BigDecimal eval(java.util.List<Object> a) { return null; } }";

        assertThat(
                        names(
                                Javac.compile(
                                        Map.of(
                                                "A",
                                                function.formatted("A"),
                                                "B",
                                                function.formatted("B")),
                                        output)))
                .containsExactlyInAnyOrder(
                        "NoSqlType", "NoSqlType", "RoundedDecimal", "RoundedDecimal");
    }

    @Test
    void readsEveryAlternativeOfACatch() {
        String function =
                IMPORTS
                        + "public class Sum extends TableFunction<Long> { public void eval() { try { collect(1L); } catch (%s e) {} } }";

        assertThat(names(compile(function.formatted("Error | RuntimeException"))))
                .containsExactly("SwallowedException");
        assertThat(compile(function.formatted("ArithmeticException | ArrayStoreException")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "extends ScalarFunction { public Missing eval() { return null; } }",
                "extends ScalarFunction { public @Missing(\"RAW\") Object eval() { return null; } }",
                "extends ScalarFunction { public @DataTypeHint(MISSING) Object eval() { return null; } }",
                "extends ScalarFunction { public @DataTypeHint(valu = \"INT\") Object eval() { return null; } }",
                "extends ScalarFunction { public @DataTypeHint(7) Object eval() { return null; } }",
                "extends ScalarFunction { public Long eval( { return null; } }",
                "extends ScalarFunction implements Missing {}",
                "extends ScalarFunction { Object field = new Missing(); public Long eval() { return missing(); } }",
                "extends TableFunction<Missing> { public void eval() { collect(1, 2); } }",
                "extends TableFunction<String> { public void eval() { collect(1); } }",
                "extends TableFunction<String, Long> { public void eval() {} }",
                "extends ScalarFunction { public Long eval() { return \"text\"; } }",
                "extends Sum {}"
            })
    void ordinaryCompileErrorGetsNoFollowOnFinding(String declaration) {
        for (String processing : List.of("-proc:none", "-implicit:class")) {
            assertThat(names(compile(IMPORTS + "public class Sum " + declaration, processing)))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("compiler.err"));
        }
    }

    @Test
    void typesThatAreHugeOrDeepEndWithoutAFinding() {
        StringBuilder source =
                new StringBuilder(IMPORTS + "public class Sum extends ScalarFunction {");
        for (int i = 0; i < 60; i++) {
            source.append(
                    "public static class T%d { public T%d left, right; }".formatted(i, i + 1));
        }
        source.append(
                "public static class T60 { public int leaf; } public T0 eval() { return null; }");
        source.append(
                "public Long eval(@DataTypeHint(\""
                        + "ARRAY<".repeat(5000)
                        + "INT"
                        + ">".repeat(5000)
                        + "\") Object deep) { return 1L; } }");

        assertThat(compile(source.toString())).isEmpty();
    }

    private List<Message> compile(String source, String... options) {
        return Javac.compile(Map.of("Sum", source), output, options);
    }

    private static List<String> names(List<Message> messages) {
        return messages.stream().map(Message::name).toList();
    }
}
