package dev.udfkit.benchmarks.ordered;

import dev.udfkit.benchmarks.jobs.Load;
import dev.udfkit.benchmarks.jobs.Query;
import dev.udfkit.benchmarks.jobs.Values;
import dev.udfkit.examples.ordered.LargestValue;
import dev.udfkit.examples.ordered.Median;
import dev.udfkit.sdk.ordered.OrderedAggregate;
import dev.udfkit.sdk.ordered.OrderedValues;
import org.apache.flink.table.functions.UserDefinedFunction;

/** A built-in aggregate, its counterpart on ordered state, and the load they both get. */
public enum Contest {
    FALLING_MAX(
            "MAX, maximum retracted, BIGINT", "MAX(v)", LargestValue.class, Values.FALLING_LONGS),
    FALLING_MAX_STRING(
            "MAX, maximum retracted, STRING",
            "MAX(v)",
            LargestString.class,
            Values.FALLING_STRINGS),
    RANDOM_MAX("MAX, random retraction, BIGINT", "MAX(v)", LargestValue.class, Values.LONGS),
    RANDOM_MAX_STRING(
            "MAX, random retraction, STRING", "MAX(v)", LargestString.class, Values.STRINGS),
    MEDIAN("PERCENTILE(v, 0.5), BIGINT", "PERCENTILE(v, 0.5)", Median.class, Values.LONGS);

    /** {@link LargestValue} for strings. */
    public static class LargestString extends OrderedAggregate<String, String> {
        @Override
        protected String compute(OrderedValues<String> values) {
            return values.largest();
        }
    }

    final String label;
    private final String call;
    private final Class<? extends UserDefinedFunction> function;
    private final Values values;

    Contest(
            String label,
            String call,
            Class<? extends UserDefinedFunction> function,
            Values values) {
        this.label = label;
        this.call = call;
        this.function = function;
        this.values = values;
    }

    Query builtIn() {
        return Query.builtIn(call);
    }

    Query ordered() {
        return Query.aggregate(function);
    }

    Load load(int size) {
        return new Load(size, values);
    }
}
