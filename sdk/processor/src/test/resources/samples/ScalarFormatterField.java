// verdict: error
// why: the DateTimeFormatter field is not serializable
package samples;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarFormatterField extends ScalarFunction {
    private final DateTimeFormatter format = DateTimeFormatter.ofPattern("yyyy"); // expect: NotSerializable

    public String eval(LocalDateTime time) {
        return format.format(time);
    }
}
