// verdict: ok
// why: the base class supplies getTypeInference, so Row needs no hint
package samples;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.types.Row;

public class ScalarInheritsTypeInference {
    public abstract static class Base extends ScalarFunction {
        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .typedArguments(DataTypes.STRING())
                    .outputTypeStrategy(
                            TypeStrategies.explicit(
                                    DataTypes.ROW(DataTypes.FIELD("width", DataTypes.INT()))))
                    .build();
        }
    }

    public static class Measure extends Base {
        public Row eval(String text) {
            return Row.of(text.length());
        }
    }
}
