package dev.udfkit.testkit.verdicts;

import java.util.concurrent.CountDownLatch;
import org.apache.flink.table.functions.ScalarFunction;

/** Its constructor takes longer than any test allows. */
public class HangsInConstructor extends ScalarFunction {
    public HangsInConstructor() throws Exception {
        new CountDownLatch(1).await();
    }

    public Integer eval(Integer v) {
        return v;
    }
}
