// verdict: ok
// why: overriding getTypeInference turns reflective extraction off, so Object needs no hint
package samples;

import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;

public class ScalarOwnTypeInference extends ScalarFunction {
    public Object eval(Object value) {
        return value;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.sequence(InputTypeStrategies.ANY))
                .outputTypeStrategy(TypeStrategies.argument(0))
                .build();
    }
}
