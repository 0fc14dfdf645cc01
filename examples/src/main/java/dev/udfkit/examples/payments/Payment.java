package dev.udfkit.examples.payments;

import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;

/** A ROW with these columns, in this order. From Java 16 on, it would be a record. */
public final class Payment {
    public final String id;
    public final @DataTypeHint("DECIMAL(12, 2)") BigDecimal amount;
    public final String currency;

    Payment(String id, BigDecimal amount, String currency) {
        this.id = id;
        this.amount = amount;
        this.currency = currency;
    }
}
