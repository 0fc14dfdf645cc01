// verdict: ok
// why: a tuple with type arguments needs no hint
package samples;

import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.table.functions.TableFunction;

public class TableCollectsTuples extends TableFunction<Tuple2<String, Integer>> {
    public void eval(String text) {
        collect(Tuple2.of(text, text.length()));
    }
}
