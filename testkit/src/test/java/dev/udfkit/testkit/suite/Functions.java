package dev.udfkit.testkit.suite;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.StreamAverage;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.samples.JoinedText;
import java.util.Collection;
import java.util.List;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.functions.ScalarFunction;

/** A small project's functions, for the suite to find. */
public final class Functions {
    private Functions() {}

    public static class Length extends Calls.StringLength {}

    public static class Average extends WeightedAvg {}

    public static class Broken extends WeightedAvg.EmptyMerge {}

    public static class Joined extends JoinedText {}

    public static class InWindows extends StreamAverage {}

    public static class Lookup extends LookupFunction {
        @Override
        public Collection<RowData> lookup(RowData key) {
            return List.of();
        }
    }

    public abstract static class Base extends ScalarFunction {}

    public static class Prefixed extends Base {
        private final String prefix;

        public Prefixed(String prefix) {
            this.prefix = prefix;
        }

        public String eval(String text) {
            return prefix + text;
        }
    }
}
