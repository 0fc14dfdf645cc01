package dev.udfkit.testkit.internal.cluster.plan;

import static java.time.temporal.ChronoUnit.MILLIS;

import dev.udfkit.testkit.internal.core.flink.Signature;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Comparator;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * A timestamp function as the watermark of a source. The rows come in the order of their answers,
 * so each answer becomes the watermark, and the next row reads it.
 */
final class PushedWatermark {
    static final Comparator<@Nullable Object> RISING =
            Comparator.comparing(PushedWatermark::instant);

    private static final String EVENT_TIME = "_event_time";

    static final String QUERY =
            String.format(
                    "SELECT %s, CURRENT_WATERMARK(%s) FROM %s",
                    Columns.KEY, EVENT_TIME, Columns.INPUT);

    private PushedWatermark() {}

    static boolean appliesTo(Signature signature) {
        return signature
                .result()
                .logicalType()
                .isAnyOf(
                        LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE,
                        LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
    }

    static Schema schema(DataType rowType, String call, Signature signature) {
        boolean local =
                signature.result().logicalType().is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
        return Schema.newBuilder()
                .fromRowDataType(rowType)
                .columnByExpression(
                        EVENT_TIME,
                        "CAST(" + call + " AS " + (local ? "TIMESTAMP_LTZ(3))" : "TIMESTAMP(3))"))
                .watermark(EVENT_TIME, EVENT_TIME)
                .build();
    }

    /** A watermark counts milliseconds in a long, whose ends stand for none and for the last. */
    static boolean canHold(@Nullable Object answer) {
        return !(answer instanceof Temporal)
                || Math.abs(instant(answer).getEpochSecond()) < Long.MAX_VALUE / 1000;
    }

    /** What a watermark keeps of an answer. */
    static @Nullable Object of(@Nullable Object answer) {
        if (answer instanceof LocalDateTime) {
            return ((LocalDateTime) answer).truncatedTo(MILLIS);
        }
        return answer instanceof Instant ? ((Instant) answer).truncatedTo(MILLIS) : answer;
    }

    /** NULL leaves the watermark alone, so it comes first. An unknown answer may move it: last. */
    private static Instant instant(@Nullable Object answer) {
        if (answer instanceof LocalDateTime) {
            return ((LocalDateTime) answer).toInstant(ZoneOffset.UTC);
        } else if (answer instanceof Instant) {
            return (Instant) answer;
        }
        return answer == null ? Instant.MIN : Instant.MAX;
    }
}
