// verdict: ok
// why: the base class's type variable is resolved in the accumulator, the argument and the result
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateInheritsGenericAccumulate {
    public static class Holder<T> {
        public T value;
    }

    public abstract static class Last<T> extends AggregateFunction<T, Holder<T>> {
        @Override
        public Holder<T> createAccumulator() {
            return new Holder<>();
        }

        @Override
        public T getValue(Holder<T> acc) {
            return acc.value;
        }

        public void accumulate(Holder<T> acc, T value) {
            acc.value = value;
        }
    }

    public static class LastText extends Last<String> {}
}
