// verdict: ok
// why: a trailing vararg takes any number of arguments
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarVarargs extends ScalarFunction {
    public String eval(String label, Integer... values) {
        int sum = 0;
        for (Integer value : values) {
            sum += value;
        }
        return label + sum;
    }
}
