package dev.udfkit.benchmarks.methods;

import dev.udfkit.benchmarks.jobs.Backend;
import dev.udfkit.benchmarks.jobs.Jit;
import dev.udfkit.benchmarks.jobs.Pairs;
import dev.udfkit.benchmarks.jobs.Query;
import dev.udfkit.benchmarks.jobs.Race;
import dev.udfkit.benchmarks.jobs.Report;
import dev.udfkit.benchmarks.jobs.Rows;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.apache.flink.table.functions.UserDefinedFunction;

/**
 * Prints what each generated function costs, as a multiple of the same one written by hand. Each
 * argument is a regular expression that a row's name must contain.
 */
public final class Main {
    private final Report report = new Report("Function", "Cost", "Lowest", "Highest");
    private final Predicate<String> wanted;

    private Main(Predicate<String> wanted) {
        this.wanted = wanted;
    }

    public static void main(String[] args) throws Exception {
        Jit.skipPlanner();
        new Main(Rows.picked(args, "arguments")).print();
    }

    private void print() throws Exception {
        compare(
                "three arguments",
                "f(v, k, k) FROM t",
                ByHand.GrossCents.class,
                Methods_GrossCents.class);
        compare("a decimal", "f(v) FROM t", ByHand.Euros.class, Methods_Euros.class);
        compare("a POJO", "f(v) FROM t", ByHand.Halves.class, Methods_Halves.class);
        compare(
                "a generic list",
                "f(ARRAY[v, v + 1])[1] FROM t",
                ByHand.Tail.class,
                Methods_Tail.class);
        compare(
                "two rows, against collect",
                "r FROM t, LATERAL TABLE(f(v)) AS u(r)",
                ByHand.Neighbours.class,
                Methods_Neighbours.class);
        compare(
                "two rows, against a stream",
                "r FROM t, LATERAL TABLE(f(v)) AS u(r)",
                ByHand.StreamedNeighbours.class,
                Methods_Neighbours.class);
    }

    private void compare(
            String name,
            String selection,
            Class<? extends UserDefinedFunction> byHand,
            Class<? extends UserDefinedFunction> generated)
            throws Exception {
        if (wanted.test(name)) {
            Query query = tables -> tables.sqlQuery("SELECT k, " + selection);
            List<Double> ratios =
                    Pairs.ratios(query.with(byHand), query.with(generated), Backend.HEAP);
            report.row(name, Race.median(ratios), Collections.min(ratios), Collections.max(ratios));
        }
    }
}
