// verdict: ok
// why: a process table function needs no table argument
// flink: 2
package samples;

import org.apache.flink.table.functions.ProcessTableFunction;

public class ProcessTableScalarArgumentsOnly extends ProcessTableFunction<Integer> {
    public void eval(Integer limit) {
        for (int i = 0; i < limit; i++) {
            collect(i);
        }
    }
}
