// verdict: error
// why: getTypeInference declares an INT argument but the only eval takes a String
package samples;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;

public class ScalarOwnTypeInferenceMissesEval extends ScalarFunction {
    public String eval(String text) {
        return text.toUpperCase();
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .typedArguments(DataTypes.INT()) // expect: TypeInferenceMismatch
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.STRING()))
                .build();
    }
}
