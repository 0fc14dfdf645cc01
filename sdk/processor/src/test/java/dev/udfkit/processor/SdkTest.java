package dev.udfkit.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.processor.Javac.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The checks on udfkit's base classes. That module is built later, so its sources are compiled
 * here.
 */
class SdkTest {
    static final String[] SDK_SOURCES = {"-sourcepath", "../core/src/main/java", "-implicit:class"};

    private static final String IMPORTS =
            "import dev.udfkit.sdk.*; import dev.udfkit.sdk.tally.*; import java.math.*; import org.apache.flink.table.annotation.*; import org.apache.flink.types.*;";
    private static final String SUM =
            "public static class Acc { public long sum; } public Acc createAccumulator() { return new Acc(); } public Long getValue(Acc acc) { return acc.sum; } public void add(Acc acc, Long value) { acc.sum += value; }";

    private static final String TALLYING =
            "public class F extends TallyAggregate<Long> { private final LongSum sum = declare().longSum(\"sum\"); public void accumulate(Tallies g, Long v) { sum.add(g, v); %s } public Long getValue(Tallies g) { %s return sum.get(g); } private boolean isLarge(Tallies g) { return sum.get(g) > 9; } }";

    @TempDir static Path sdk;

    @BeforeAll
    static void compileSdk() {
        assertThat(
                        Javac.compile(
                                Map.of(
                                        "Uses",
                                        IMPORTS
                                                + "class Uses { UnaryAggregate<?, ?, ?> a; BinaryScalar<?, ?, ?> b; UnaryScalar<?, ?> s; UnaryTable<?, ?> t; Retractable<?, ?> r; Mergeable<?> m; TallyAggregate<?> y; TallyTableAggregate<?> z; SketchAggregate<?, ?> k; SameTypeScalar<?> e; }"),
                                sdk,
                                SDK_SOURCES))
                .isEmpty();
    }

    @Test
    void hintOnAHookIsAnsweredWithTheClassHint() {
        List<Message> messages =
                compile(
                        "public class F extends BinaryScalar<BigDecimal, Long, String> { protected String apply(@DataTypeHint(\"DECIMAL(9, 2)\") BigDecimal a, Long b) { return null; } }");

        assertThat(messages)
                .extracting(Message::text)
                .first()
                .asString()
                .startsWith("[HintOnHook]")
                .contains(
                        "@FunctionHint(input = {@DataTypeHint(\"DECIMAL(9, 2)\"), @DataTypeHint(bridgedTo = Long.class)})");
        assertThat(
                        compile(
                                "@FunctionHint(input = {@DataTypeHint(\"DECIMAL(9, 2)\"), @DataTypeHint(bridgedTo = Long.class)}) public class F extends BinaryScalar<BigDecimal, Long, String> { protected String apply(BigDecimal a, Long b) { return null; } }"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "input = @DataTypeHint(\"INT\")",
                "output = @DataTypeHint(\"INT\")",
                "input = {@DataTypeHint(\"BIGINT\"), @DataTypeHint(\"BIGINT\")}"
            })
    void classHintMustAgreeWithTheTypeArguments(String hint) {
        assertThat(
                        compile(
                                "@FunctionHint("
                                        + hint
                                        + ") public class F extends UnaryScalar<Long, String> { protected String apply(Long a) { return null; } }"))
                .extracting(Message::name)
                .containsExactly("HintMismatch");
    }

    @Test
    void typeArgumentWithoutASqlTypeIsAnsweredWithAClassHint() {
        assertThat(
                        compile(
                                "public class F extends UnaryScalar<BigDecimal, String> { protected String apply(BigDecimal a) { return null; } }"))
                .singleElement()
                .extracting(Message::text)
                .asString()
                .contains(
                        "Add @FunctionHint(input = @DataTypeHint(\"DECIMAL(38, 10)\")) to the class.");
    }

    @Test
    void rowsWithoutAHintAreNotTakenForALookup() {
        assertThat(
                        compile(
                                "public class F extends UnaryTable<String, Row> { protected void apply(String a) {} }"))
                .extracting(Message::name)
                .containsExactly("NoSqlType");
    }

    @Test
    void hookWithoutItsInterfaceNamesTheInterface() {
        assertThat(
                        compile(
                                "public class F extends UnaryAggregate<Long, F.Acc, Long> {"
                                        + SUM
                                        + "public void remove(Acc acc, Long value) {} public void combine(Acc acc, Acc other) {} }"))
                .extracting(
                        message -> message.text().replaceFirst("(?s).*implements (.*?)\n.*", "$1"))
                .containsExactly("Retractable<Long, Acc>", "Mergeable<Acc>");
    }

    @Test
    void bodiesOfHooksAreChecked() {
        String aggregate =
                "public class F extends UnaryAggregate<Long, F.Acc, Long> implements Retractable<Long, F.Acc>, Mergeable<F.Acc> {"
                        + SUM
                        + "public void remove(Acc acc, Long value) { %s } public void combine(Acc acc, Acc other) { acc.sum += other.sum; %s } }";

        assertThat(compile(aggregate.formatted("acc.sum -= value;", ""))).isEmpty();
        assertThat(compile(aggregate.formatted("", "other.sum = 0;")))
                .extracting(Message::name)
                .containsExactly("SkippedField", "MergeChangesOther");
        assertThat(
                        compile(
                                "@FunctionHint(output = @DataTypeHint(\"ROW<a INT>\")) public class F extends UnaryTable<Long, Row> { protected void apply(Long a) { collect(Row.of(a)); } }"))
                .extracting(Message::name)
                .containsExactly("ValueMismatch");
    }

    @Test
    void aTallyIsReadOnlyForTheResultAndAddedToOnlyForARow() {
        assertThat(compile(TALLYING.formatted("String name = sum.toString();", "isLarge(g);")))
                .isEmpty();
        for (String read :
                List.of(
                        "sum.get(g);",
                        "isLarge(g);",
                        "java.util.Optional.of(g).map(sum::getExact);")) {
            assertThat(compile(TALLYING.formatted(read, "")))
                    .singleElement()
                    .matches(message -> message.text().startsWith("[MisplacedTally] This reads"));
        }
        assertThat(compile(TALLYING.formatted("", "sum.add(g, 1);")))
                .singleElement()
                .matches(message -> message.text().startsWith("[MisplacedTally] This adds"));
        assertThat(
                        compile(
                                "public class F extends TallyTableAggregate<Long> { final Count n = declare().count(\"n\"); public void accumulate(Tallies g) { n.add(g); } protected java.util.stream.Stream<Long> compute(Tallies g) { n.add(g); return null; } }"))
                .extracting(Message::name)
                .containsExactly("MisplacedTally");
    }

    @Test
    void anAggregateOfTalliesHasFlinksOwnAccumulateChecked() {
        String function =
                "public class F extends TallyAggregate<Long> { long last; %s protected %s Long getValue(Tallies g) { return last; } }";

        assertThat(compile(function.formatted("", "")))
                .extracting(Message::name)
                .containsExactly("MissingMethod");
        assertThat(
                        compile(
                                function.formatted(
                                        "public void accumulate(Tallies g, BigDecimal price) {}",
                                        "")))
                .singleElement()
                .matches(message -> message.text().startsWith("[NoSqlType] The parameter 'price'"));
        assertThat(
                        compile(
                                function.formatted(
                                        "public void accumulate(Tallies g, Long v) { last = v; }",
                                        "")))
                .extracting(Message::name)
                .containsExactly("StateOutsideAccumulator");
        assertThat(
                        compile(
                                function.formatted(
                                        "public void accumulate(Tallies g) {}",
                                        "@DataTypeHint(\"BIGINT\")")))
                .singleElement()
                .matches(message -> message.text().contains("Move it to accumulate"));
    }

    @Test
    void aClassIsNotTheSdksForItsName() {
        assertThat(
                        Javac.compile(
                                Map.of(
                                        "UnaryOwn",
                                        "package dev.udfkit.sdk; public abstract class UnaryOwn extends org.apache.flink.table.functions.ScalarFunction { protected abstract String apply(String a); }",
                                        "F",
                                        IMPORTS
                                                + "public class F extends UnaryOwn { public String eval(String a) { return a; } protected @DataTypeHint(\"STRING\") String apply(String a) { return a; } }"),
                                sdk))
                .isEmpty();
    }

    @Test
    void aResultOfTheArgumentsTypeNeedsNoHint() {
        assertThat(
                        compile(
                                "public class F extends SameTypeScalar<BigDecimal> { protected BigDecimal apply(BigDecimal a) { return a; } }"))
                .isEmpty();
    }

    private static List<Message> compile(String source) {
        return Javac.compile(Map.of("F", IMPORTS + source), sdk);
    }
}
