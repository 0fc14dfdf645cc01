// verdict: ok
// why: byte[] is BYTES and other arrays may be primitive and nested
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarBytesAndArrays extends ScalarFunction {
    public int[][] eval(byte[] bytes) {
        return new int[][] {{bytes.length}};
    }
}
