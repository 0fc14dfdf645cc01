package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatProcess;
import static dev.udfkit.testkit.UdfAssertions.crash;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.elapse;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.update;
import static dev.udfkit.testkit.UdfAssertions.watermark;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.fixtures.Processes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Function;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.ArgumentTrait;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Examples and state files of process table functions. */
class ProcessExampleTest {
    private static final String NOON = "2024-01-31 12:00:00";

    @TempDir Path directory;

    @Test
    void timelineGivesItsRowsInMemoryAndInJobs() {
        ExpectedRows example =
                assertThatProcess(() -> new Processes.PerMinute(false))
                        .withColumns("page STRING, ts TIMESTAMP(3)")
                        .withKey("page")
                        .onCluster()
                        .given(
                                insert("a", NOON),
                                insert("b", NOON),
                                crash(),
                                insert("a", "2024-01-31 12:00:30"),
                                watermark("2024-01-31 12:01:00"),
                                insert("a", NOON));
        assertThat(example.emits(2, 1).passedPlans())
                .containsOnly(Plan.PROCESS, Plan.ROCKSDB, Plan.CRASH);
        assertThat(
                        failureOf(
                                () ->
                                        example.emits(
                                                row("a", 1, "2024-01-31 12:00:59.999"),
                                                row("b", 2, "2024-01-31 12:00:59.999"))))
                .hasMessageContaining("timer 2024-01-31T12:00:59.999Z of (\"a\")");
    }

    @Test
    void exampleAlsoRunsWithRestoresAndOnRocksDb() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatProcess(() -> new Processes.RunningTotal(true))
                                                .withKey("user")
                                                .given(insert(1, "a"), insert(2, "a"))
                                                .emits(1, 3)))
                .hasMessageContaining("with a restore after every step");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatProcess(() -> new Processes.CountsByKind(true))
                                                .withKey("kind")
                                                .given(insert("a"), insert("a"), insert("a"))
                                                .emits(1, 2, 3)))
                .hasMessageContaining("on RocksDB");
    }

    @Test
    void severalTablesUpdatesAndExpiry() {
        ProcessAssert join =
                assertThatProcess(() -> new Processes.Converted(true))
                        .withKey("currency")
                        .onCluster(Plan.PROCESS);
        join.given(insert(2, "EUR").into("rates"), insert(5, "EUR").into("orders")).emits(10);
        join.given(
                        insert(2, "EUR").into("rates"),
                        elapse(Duration.ofHours(2)),
                        insert(5, "EUR").into("orders"))
                .fails()
                .isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> join.given(insert(2, "EUR")).succeeds())
                .hasMessageContaining(".into(\"orders\") or .into(\"rates\")");

        assertThatProcess(() -> new Processes.LiveCount(false))
                .withColumns("shop STRING, item INT")
                .withKey("shop")
                .given(insert("a", 1), insert("a", 2), update("a", 1).to("a", 3), delete("a", 2))
                .emits(1);
    }

    @Test
    void pastedTestFailsUntilTheFunctionIsMended() {
        Function<Boolean, Runnable> pasted =
                broken ->
                        () ->
                                assertThatProcess(() -> new Processes.Latest(broken))
                                        .withColumns("price BIGINT, key STRING")
                                        .withKey("key")
                                        .given(insert(0L, "a"), insert(1L, "a"))
                                        .succeeds();
        assertThat(failureOf(pasted.apply(true)))
                .hasMessageContaining("a retraction of a row that is there");
        pasted.apply(false).run();
    }

    @Test
    void stateAndTimersAreRecordedAndRestored() {
        Path file = directory.resolve("PerMinute.state");
        Reports.withProperty(
                "udfkit.record",
                true,
                () -> assertThatProcess(() -> new Processes.PerMinute(false)).canRestore(file));
        assertThatProcess(() -> new Processes.PerMinute(true)).canRestore(file);
        assertThat(
                        failureOf(
                                () ->
                                        assertThatProcess(() -> new Processes.Delayed(false))
                                                .canRestore(file)))
                .hasMessageContaining("counts is gone");
    }

    /** Written by version 0.3.0. It must never be recorded again. */
    @Test
    void fileOfFormatTwoOpens() {
        assertThatProcess(() -> new Processes.Unpaid(false))
                .withConstant("patience", Duration.ofMinutes(5))
                .canRestore(Path.of("src/test/resources/state/Unpaid.state"));
    }

    @Test
    void functionThatIsNotDeterministicStillRunsInJobs() {
        assertThat(
                        assertThatProcess(Ticket.class)
                                .onCluster(Plan.PROCESS)
                                .obeysLaws()
                                .passedPlans())
                .containsOnly(Plan.PROCESS);
        assertThat(
                        failureOf(
                                () ->
                                        assertThatProcess(TicketOnlyInMemory.class)
                                                .onCluster(Plan.PROCESS)
                                                .obeysLaws()))
                .hasMessageContainingAll("[PROCESS]", "in a subtask");
    }

    @Test
    void noRangeIsOfferedThatHoldsTheFailingValue() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatProcess(DividesByFiveLess.class)
                                                .onCluster()
                                                .obeysLaws()))
                .hasMessageContaining("+I(5)")
                .hasMessageNotContaining("within these bounds");
    }

    public static class DividesByFiveLess extends ProcessTableFunction<String> {
        public void eval(@ArgumentHint(ArgumentTrait.ROW_SEMANTIC_TABLE) Row input) {
            Integer n = input.getFieldAs("n");
            if (n != null) {
                collect("" + 100 / (n - 5));
            }
        }
    }

    public static class TicketOnlyInMemory extends Ticket {
        @Override
        public void eval(@ArgumentHint(ArgumentTrait.ROW_SEMANTIC_TABLE) Row input) {
            if (Thread.currentThread().getName().contains("(1/1)")) {
                throw new IllegalStateException("in a subtask");
            }
            super.eval(input);
        }
    }

    public static class Ticket extends ProcessTableFunction<String> {
        public void eval(@ArgumentHint(ArgumentTrait.ROW_SEMANTIC_TABLE) Row input) {
            collect(input.<String>getFieldAs("name") + UUID.randomUUID());
        }

        @Override
        public boolean isDeterministic() {
            return false;
        }
    }
}
