package dev.udfkit.examples.payments;

import dev.udfkit.sdk.SqlFunction;
import java.math.BigDecimal;
import java.util.Optional;
import org.apache.flink.table.annotation.DataTypeHint;

/** A static method of five arguments, of which a query may leave out the last. */
public final class Fees {
    private Fees() {}

    /** A share of the amount, doubled across borders, plus a fixed part. The cap limits the sum. */
    @SqlFunction
    public static @DataTypeHint("DECIMAL(18, 2)") BigDecimal cardFee(
            @DataTypeHint("DECIMAL(12, 2)") BigDecimal amount,
            int basisPoints,
            int fixedCents,
            boolean crossBorder,
            Optional<Integer> capCents) {
        BigDecimal rate = BigDecimal.valueOf(basisPoints * (crossBorder ? 2L : 1L), 4);
        BigDecimal fee = amount.multiply(rate).add(BigDecimal.valueOf(fixedCents, 2));
        return capCents.map(cap -> fee.min(BigDecimal.valueOf(cap, 2))).orElse(fee);
    }
}
