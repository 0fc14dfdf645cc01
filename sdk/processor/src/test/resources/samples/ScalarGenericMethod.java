// verdict: error
// why: the method's type variable cannot be resolved
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarGenericMethod extends ScalarFunction {
    public <T> T eval(T value) { // expect: NoSqlType NoSqlType
        return value;
    }
}
