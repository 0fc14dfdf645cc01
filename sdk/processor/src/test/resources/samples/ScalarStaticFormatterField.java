// verdict: ok
// why: static fields are not serialized
package samples;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarStaticFormatterField extends ScalarFunction {
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("yyyy");

    public String eval(LocalDateTime time) {
        return FORMAT.format(time);
    }
}
