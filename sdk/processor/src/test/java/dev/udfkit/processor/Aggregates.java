package dev.udfkit.processor;

/** Sources for the tests of the checker's surroundings. */
final class Aggregates {
    static final String IMPORTS =
            "import org.apache.flink.table.annotation.*; import org.apache.flink.table.functions.*;";
    static final String ACCUMULATOR = "public static class Acc { public long sum; }";
    static final String GOOD_RETRACT = "public void retract(Acc acc, Long value) {}";
    static final String NEAR_MISS = "public void retrack(Acc acc, Long value) {}";
    static final String WRONG_RETRACT = "public void retract(Acc acc, String value) {}";

    private Aggregates() {}

    /** An aggregate with its accumulator on line 2 and the given members on line 6. */
    static String named(String name, String accumulator, String members) {
        return IMPORTS
                + " public class "
                + name
                + " extends AggregateFunction<Long, "
                + name
                + ".Acc> {\n"
                + accumulator
                + "\n"
                + "public Acc createAccumulator() { return null; }\n"
                + "public Long getValue(Acc acc) { return 0L; }\n"
                + "public void accumulate(Acc acc, @DataTypeHint(\"BIGINT\") Long value) {}\n"
                + members
                + "\n"
                + "private static final long serialVersionUID = 1L; }\n";
    }

    static String with(String members) {
        return named("Sum", ACCUMULATOR, members);
    }
}
