package dev.udfkit.testkit.evidence;

import dev.udfkit.testkit.samples.MeanLatency;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategy;

/** Faults whose report is easy to get wrong. The labels are model-labelled. */
public final class Witnesses {
    private Witnesses() {}

    public static class FirstPatternWins extends ScalarFunction {
        private transient Pattern compiled;

        public Boolean eval(String text, String pattern) {
            if (text == null || pattern == null) {
                return null;
            }
            compiled = compiled == null ? Pattern.compile(pattern, Pattern.LITERAL) : compiled;
            return compiled.matcher(text).matches();
        }
    }

    public static class CachesByEmptiness extends ScalarFunction {
        private final Map<Boolean, Integer> lengths = new HashMap<>();

        public Integer eval(String card) {
            return card == null
                    ? null
                    : lengths.computeIfAbsent(card.isEmpty(), key -> card.length());
        }

        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    public static class SizedByTheFirstCall extends ScalarFunction {
        private transient char[] buffer;

        public Integer eval(String text) {
            if (text == null) {
                return null;
            }
            buffer = buffer == null ? new char[text.length()] : buffer;
            text.getChars(0, text.length(), buffer, 0);
            return text.length();
        }
    }

    /** It throws when it is empty, and after a merge that has made it look so. */
    public static class RankLostInMerge extends AggregateFunction<Long, long[]> {
        @Override
        public long[] createAccumulator() {
            return new long[2];
        }

        public void accumulate(long[] sumAndUnit, int value) {
            sumAndUnit[0] += value;
            sumAndUnit[1] = 1;
        }

        public void merge(long[] sumAndUnit, Iterable<long[]> others) {
            for (long[] other : others) {
                sumAndUnit[0] += other[0];
                sumAndUnit[1] = other[1];
            }
        }

        @Override
        public Long getValue(long[] sumAndUnit) {
            return sumAndUnit[0] / sumAndUnit[1];
        }
    }

    public static class StrayRetract extends MeanLatency {
        public void retract(Acc acc, String millis) {}
    }

    /** The last value of each key, of any types. */
    public static class LatestByKey
            extends AggregateFunction<Map<Object, Object>, Map<Object, Object>> {
        @Override
        public Map<Object, Object> createAccumulator() {
            return new HashMap<>();
        }

        public void accumulate(Map<Object, Object> latest, Object key, Object value) {
            if (key != null && value != null) {
                latest.put(key, value);
            }
        }

        @Override
        public Map<Object, Object> getValue(Map<Object, Object> latest) {
            return new HashMap<>(latest);
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            TypeStrategy map =
                    call ->
                            Optional.of(
                                    DataTypes.MAP(
                                            call.getArgumentDataTypes().get(0),
                                            call.getArgumentDataTypes().get(1)));
            return TypeInference.newBuilder()
                    .inputTypeStrategy(
                            InputTypeStrategies.sequence(
                                    InputTypeStrategies.ANY, InputTypeStrategies.ANY))
                    .accumulatorTypeStrategy(map)
                    .outputTypeStrategy(map)
                    .build();
        }
    }

    /** Its parameter has a default, and is not why a short text gets no answer. */
    public static class ForgetsItsFuture extends AsyncScalarFunction {
        @Override
        public void open(FunctionContext context) {
            String unused = context.getJobParameter("retries", null);
        }

        public void eval(CompletableFuture<Integer> result, String card) {
            if (card.length() > 1) {
                result.complete(card.length());
            }
        }
    }
}
