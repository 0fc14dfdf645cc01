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
            "import dev.udfkit.sdk.*; import java.math.*; import org.apache.flink.table.annotation.*; import org.apache.flink.types.*;";
    private static final String SUM =
            "public static class Acc { public long sum; } public Acc createAccumulator() { return new Acc(); } public Long getValue(Acc acc) { return acc.sum; } public void add(Acc acc, Long value) { acc.sum += value; }";

    @TempDir static Path sdk;

    @BeforeAll
    static void compileSdk() {
        assertThat(
                        Javac.compile(
                                Map.of(
                                        "Uses",
                                        IMPORTS
                                                + "class Uses { UnaryAggregate<?, ?, ?> a; BinaryScalar<?, ?, ?> b; UnaryScalar<?, ?> s; UnaryTable<?, ?> t; Retractable<?, ?> r; Mergeable<?> m; }"),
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
                .endsWith(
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
                .endsWith(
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
                .extracting(message -> message.text().replaceFirst("(?s).*implements ", ""))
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

    private static List<Message> compile(String source) {
        return Javac.compile(Map.of("F", IMPORTS + source), sdk);
    }
}
