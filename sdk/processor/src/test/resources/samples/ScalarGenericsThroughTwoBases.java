// verdict: ok
// why: a type variable is followed through two levels of base classes
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarGenericsThroughTwoBases {
    public abstract static class Mapper<I, O> extends ScalarFunction {
        public O eval(I value) {
            return map(value);
        }

        protected abstract O map(I value);
    }

    public abstract static class TextMapper<R> extends Mapper<String, R> {}

    public static class WordCount extends TextMapper<Integer> {
        @Override
        protected Integer map(String text) {
            return text.split(" ").length;
        }
    }
}
