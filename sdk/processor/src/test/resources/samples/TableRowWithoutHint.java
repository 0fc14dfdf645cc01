// verdict: error
// why: TableFunction<Row> needs an output hint
package samples;

import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

public class TableRowWithoutHint extends TableFunction<Row> { // expect: NoSqlType
    public void eval(String text) {
        collect(Row.of(text, text.length()));
    }
}
