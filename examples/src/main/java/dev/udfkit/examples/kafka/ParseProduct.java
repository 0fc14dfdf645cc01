package dev.udfkit.examples.kafka;

import dev.udfkit.sdk.ParsingTable;
import dev.udfkit.sdk.SkipsBadRecords;
import java.util.List;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.types.Row;

/** A message's five columns, or no row for a bad one. {@link MessageFault} gives the cause. */
@FunctionHint(output = @DataTypeHint(ParseProduct.COLUMNS))
public class ParseProduct extends ParsingTable<byte[], Row> implements SkipsBadRecords {
    static final String COLUMNS =
            "ROW<id BIGINT, prodId BIGINT, prodName STRING,"
                    + " createdAt TIMESTAMP_LTZ(3), updatedAt TIMESTAMP_LTZ(3)>";

    @Override
    protected List<Row> parse(byte[] message) throws BadMessageException {
        ProductEvent event = ProductEvent.parse(message);
        return List.of(
                Row.of(event.id, event.prodId, event.prodName, event.createdAt, event.updatedAt));
    }
}
