package dev.udfkit.benchmarks.ordered;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Prints the figures of docs/ordered-state.md and docs/base-classes.md. Each argument is a regular
 * expression that a row's name must contain, such as {@code speed}, {@code size}, {@code memory},
 * {@code overhead}, {@code RocksDB}, {@code mini-batch} or {@code ' 10000 '}.
 */
public final class Main {
    static final boolean SMOKE = "1".equals(System.getenv("UDFKIT_SMOKE"));

    private static final String SMOKE_ROWS =
            "speed PERCENTILE.* 1000 (heap row|RocksDB mini)|overhead UnaryScalar";

    private Main() {}

    public static void main(String[] args) throws Exception {
        List<String> filters = SMOKE && args.length == 0 ? List.of(SMOKE_ROWS) : List.of(args);
        Predicate<String> wanted =
                name ->
                        filters.stream()
                                .allMatch(
                                        filter ->
                                                Pattern.compile(filter).matcher(name + " ").find());
        Jit.skipPlanner();
        AgainstBuiltIns builtIns = new AgainstBuiltIns(wanted);
        builtIns.printSpeed();
        builtIns.printSize();
        builtIns.printMemory();
        new Overhead(wanted).print();
    }
}
