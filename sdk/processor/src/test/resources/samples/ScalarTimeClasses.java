// verdict: ok
// why: java.sql and java.time classes map to SQL types without hints
package samples;

import java.time.LocalDate;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarTimeClasses extends ScalarFunction {
    public java.sql.Date eval(java.sql.Timestamp time) {
        return java.sql.Date.valueOf(time.toLocalDateTime().toLocalDate());
    }

    public LocalDate eval(LocalDate day, Integer shift) {
        return day.plusDays(shift);
    }
}
