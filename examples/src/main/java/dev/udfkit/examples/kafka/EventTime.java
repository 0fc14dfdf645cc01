package dev.udfkit.examples.kafka;

import dev.udfkit.sdk.ParsingScalar;
import dev.udfkit.sdk.SkipsBadRecords;
import java.time.Instant;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;

/** When a message was created, or NULL for a bad one, which must not move the watermark. */
@FunctionHint(output = @DataTypeHint("TIMESTAMP_LTZ(3)"))
public class EventTime extends ParsingScalar<byte[], Instant> implements SkipsBadRecords {
    @Override
    protected Instant parse(byte[] message) throws BadMessageException {
        return ProductEvent.parse(message).createdAt;
    }
}
