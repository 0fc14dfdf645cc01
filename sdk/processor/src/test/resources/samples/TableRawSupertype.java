// verdict: error
// why: extending the raw TableFunction leaves no output type
package samples;

import org.apache.flink.table.functions.TableFunction;

public class TableRawSupertype extends TableFunction { // expect: NoSqlType
    public void eval(String text) {
        collect(text);
    }
}
