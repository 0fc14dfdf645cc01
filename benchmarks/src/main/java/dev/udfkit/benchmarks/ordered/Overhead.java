package dev.udfkit.benchmarks.ordered;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;

import dev.udfkit.benchmarks.jobs.Backend;
import dev.udfkit.benchmarks.jobs.Pairs;
import dev.udfkit.benchmarks.jobs.Query;
import dev.udfkit.benchmarks.jobs.Race;
import dev.udfkit.benchmarks.jobs.Report;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.apache.flink.table.functions.UserDefinedFunction;

/** Prints what each simple base class costs, as a multiple of the same function without it. */
final class Overhead {
    private static final List<Backend> STATELESS = List.of(Backend.HEAP);
    private static final List<Backend> STATEFUL = List.of(Backend.values());

    private final Report report = new Report("Base class", "Backend", "Cost", "Lowest", "Highest");
    private final Predicate<String> wanted;

    Overhead(Predicate<String> wanted) {
        this.wanted = wanted;
    }

    void print() throws Exception {
        compare(scalar("v"), Twins.PlainUnaryScalar.class, Twins.KitUnaryScalar.class, STATELESS);
        compare(
                scalar("v, k"),
                Twins.PlainBinaryScalar.class,
                Twins.KitBinaryScalar.class,
                STATELESS);
        compare(table("v"), Twins.PlainUnaryTable.class, Twins.KitUnaryTable.class, STATELESS);
        compare(table("v, k"), Twins.PlainBinaryTable.class, Twins.KitBinaryTable.class, STATELESS);
        compare(
                Query.builtIn("f(v)"),
                Twins.PlainUnaryAggregate.class,
                Twins.KitUnaryAggregate.class,
                STATEFUL);
        compare(
                Query.builtIn("f(v, k)"),
                Twins.PlainBinaryAggregate.class,
                Twins.KitBinaryAggregate.class,
                STATEFUL);
        compare(
                flatAggregate($("v")),
                Twins.PlainUnaryTableAggregate.class,
                Twins.KitUnaryTableAggregate.class,
                STATEFUL);
        compare(
                flatAggregate($("v"), $("k")),
                Twins.PlainBinaryTableAggregate.class,
                Twins.KitBinaryTableAggregate.class,
                STATEFUL);
    }

    private void compare(
            Query query,
            Class<? extends UserDefinedFunction> plain,
            Class<? extends UserDefinedFunction> kit,
            List<Backend> backends)
            throws Exception {
        String name = kit.getSuperclass().getSimpleName();
        for (Backend backend : backends) {
            if (!wanted.test("overhead " + name + " " + backend.label)) {
                continue;
            }
            List<Double> ratios = Pairs.ratios(query.with(plain), query.with(kit), backend);
            report.row(
                    name,
                    backend.label,
                    Race.median(ratios),
                    Collections.min(ratios),
                    Collections.max(ratios));
        }
    }

    private static Query scalar(String arguments) {
        return tables -> tables.sqlQuery("SELECT k, f(" + arguments + ") FROM t");
    }

    private static Query table(String arguments) {
        return tables ->
                tables.sqlQuery("SELECT k, r FROM t, LATERAL TABLE(f(" + arguments + ")) AS u(r)");
    }

    private static Query flatAggregate(Object... arguments) {
        return tables ->
                tables.from("t")
                        .groupBy($("k"))
                        .flatAggregate(call("f", arguments))
                        .select($("k"), $("f0"));
    }
}
