package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;

/** Timestamp functions in a watermark that is pushed into the source. */
public class WatermarkPlanTest {
    /** Gives nanoseconds, and times before 1970. */
    public static class Ticks extends ScalarFunction {
        public LocalDateTime eval(Integer ticks) {
            return ticks == null
                    ? null
                    : LocalDateTime.of(1970, 1, 1, 0, 0).plusNanos(ticks * 1_234_567L);
        }
    }

    public static class Offset extends ScalarFunction {
        private transient long offset;

        @Override
        public void open(FunctionContext context) {
            offset = Long.parseLong(context.getJobParameter("offset", "0"));
        }

        public Instant eval(Integer second) {
            return second == null ? null : Instant.ofEpochSecond(second + offset);
        }
    }

    public static class OffsetOrNone extends Offset {
        @Override
        public void open(FunctionContext context) {
            try {
                super.open(context);
            } catch (TableException ignored) {
                // The fault: the watermark goes without the offset.
            }
        }
    }

    @Test
    void everyGeneratedAnswerBecomesTheWatermark() {
        assertThat(
                        assertThatScalar(Ticks.class)
                                .onCluster(Plan.WATERMARK)
                                .obeysLaws()
                                .passedPlans())
                .containsExactly(Plan.WATERMARK);
    }

    @Test
    void aFunctionThatReadsAJobParameterFailsOnlyIfThePlanIsNamed() {
        assertThat(
                        assertThatScalar(Offset.class)
                                .onCluster()
                                .given(1)
                                .returns(Instant.ofEpochSecond(1))
                                .skippedPlans())
                .containsOnlyKeys(Plan.WATERMARK);

        assertThat(
                        failureOf(
                                () ->
                                        assertThatScalar(Offset.class)
                                                .onCluster(Plan.WATERMARK)
                                                .given(1)
                                                .returns(Instant.ofEpochSecond(1))))
                .hasMessageContainingAll("[WATERMARK]", "no job parameters", "throws in open");
    }
}
