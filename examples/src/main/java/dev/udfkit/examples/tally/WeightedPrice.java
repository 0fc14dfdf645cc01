package dev.udfkit.examples.tally;

import dev.udfkit.sdk.tally.DecimalSum;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.flink.table.annotation.DataTypeHint;
import org.jspecify.annotations.Nullable;

/** The average of DECIMAL prices by quantity, rounded once. NULL if the quantities add up to 0. */
public class WeightedPrice extends TallyAggregate<BigDecimal> {
    private final DecimalSum amount = declare().decimalSum("amount");
    private final DecimalSum quantities = declare().decimalSum("quantities");

    @DataTypeHint("DECIMAL(38, 6)")
    public void accumulate(
            Tallies group,
            @DataTypeHint("DECIMAL(18, 6)") @Nullable BigDecimal price,
            @DataTypeHint("DECIMAL(18, 6)") @Nullable BigDecimal quantity) {
        if (price != null && quantity != null) {
            amount.addProduct(group, price, quantity);
            quantities.add(group, quantity);
        }
    }

    @Override
    protected @Nullable BigDecimal getValue(Tallies group) {
        BigDecimal total = quantities.get(group);
        return total.signum() == 0
                ? null
                : amount.get(group).divide(total, 6, RoundingMode.HALF_UP);
    }
}
