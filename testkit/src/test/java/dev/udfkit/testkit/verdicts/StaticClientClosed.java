package dev.udfkit.testkit.verdicts;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

/** Wrong: closing one instance shuts down the client of all. */
public class StaticClientClosed extends ScalarFunction {
    private static ExecutorService client;

    @Override
    public void open(FunctionContext context) {
        synchronized (StaticClientClosed.class) {
            if (client == null) {
                client = Executors.newSingleThreadExecutor();
            }
        }
    }

    public Long eval(Integer number) throws Exception {
        return number == null ? null : client.submit(() -> 2L * number).get();
    }

    @Override
    public void close() {
        client.shutdown();
    }
}
