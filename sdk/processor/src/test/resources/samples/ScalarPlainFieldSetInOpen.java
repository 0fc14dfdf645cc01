// verdict: ok
// why: the field is not transient, but it is still null when the function is serialized
package samples;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarPlainFieldSetInOpen extends ScalarFunction {
    private DateTimeFormatter format;

    @Override
    public void open(FunctionContext context) {
        format = DateTimeFormatter.ofPattern("yyyy");
    }

    public String eval(LocalDateTime time) {
        return format.format(time);
    }
}
