package dev.udfkit.testkit.verdicts;

import java.time.LocalDate;
import org.apache.flink.table.functions.ScalarFunction;

/** Wrong: it throws on 31 January. */
public class NextMonthSameDay extends ScalarFunction {
    public LocalDate eval(LocalDate d) {
        return d == null
                ? null
                : d.getMonthValue() == 12
                        ? LocalDate.of(d.getYear() + 1, 1, d.getDayOfMonth())
                        : LocalDate.of(d.getYear(), d.getMonthValue() + 1, d.getDayOfMonth());
    }
}
