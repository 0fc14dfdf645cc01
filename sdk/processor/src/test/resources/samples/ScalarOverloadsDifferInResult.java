// verdict: ok
// why: overloads with different inputs may have different results
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarOverloadsDifferInResult extends ScalarFunction {
    public String eval(String text) {
        return text.toUpperCase();
    }

    public Integer eval(Integer value) {
        return value + 1;
    }

    public Long eval(Integer first, Long second) {
        return first + second;
    }
}
