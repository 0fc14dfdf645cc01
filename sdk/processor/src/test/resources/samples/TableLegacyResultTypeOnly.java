// verdict: error
// why: getResultType is ignored by createTemporarySystemFunction, which leaves a bare Row
// flink: 2
package samples;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

public class TableLegacyResultTypeOnly extends TableFunction<Row> { // expect: NoSqlType
    public void eval(String text) {
        collect(Row.of(text, text.length()));
    }

    @Override
    public TypeInformation<Row> getResultType() {
        return Types.ROW(Types.STRING, Types.INT);
    }
}
