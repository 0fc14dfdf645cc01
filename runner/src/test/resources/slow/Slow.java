package slow;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

public class Slow {
    public static class ToAnswer extends AsyncScalarFunction {
        public void eval(CompletableFuture<String> answer, String text) {
            answer.completeOnTimeout("<" + text + ">", 250, TimeUnit.MILLISECONDS);
        }
    }

    public static class ToOpen extends ScalarFunction {
        @Override
        public void open(FunctionContext context) throws InterruptedException {
            Thread.sleep(3500);
        }

        public Integer eval(String text) {
            return text == null ? null : text.length();
        }
    }

    public static class AndWrong extends ScalarFunction {
        public Integer eval(String text) throws InterruptedException {
            Thread.sleep(50);
            return text.length();
        }
    }
}
