package dev.udfkit.benchmarks.ordered;

import dev.udfkit.benchmarks.jobs.Jit;
import dev.udfkit.benchmarks.jobs.Rows;
import java.util.function.Predicate;

/**
 * Prints the figures of ordered state and typed hooks in docs/benchmarks.md. Each argument is a
 * regular expression that a row's name must contain, such as {@code speed}, {@code size}, {@code
 * memory}, {@code overhead}, {@code RocksDB}, {@code mini-batch} or {@code ' 10000 '}.
 */
public final class Main {
    private static final String SMOKE_ROWS =
            "speed PERCENTILE.* 1000 (heap row|RocksDB mini)|overhead UnaryScalar";

    private Main() {}

    public static void main(String[] args) throws Exception {
        Predicate<String> wanted = Rows.picked(args, SMOKE_ROWS);
        Jit.skipPlanner();
        AgainstBuiltIns builtIns = new AgainstBuiltIns(wanted);
        builtIns.printSpeed();
        builtIns.printSize();
        builtIns.printMemory();
        new Overhead(wanted).print();
    }
}
