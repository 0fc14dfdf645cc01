package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import java.util.Optional;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** NULL is handled wherever the argument types allow it. */
final class NullArguments extends LawCheck<Workbench> {
    NullArguments(Workbench bench) {
        super(Law.NULL_ARGUMENTS, bench);
    }

    @Override
    void verify(Scenario scenario) {
        bench.plainResult(scenario);
    }

    @Override
    Shape shape() {
        return bench.plainShape().upTo(6);
    }

    @Override
    Optional<String> whyNotApplicable() {
        boolean nullable =
                bench.signature().arguments().stream()
                        .anyMatch(
                                type ->
                                        LogicalTypeChecks.hasNested(
                                                type.logicalType(), LogicalType::isNullable));
        return unless(nullable, "no argument can be NULL");
    }

    @Override
    String headline() {
        return "fails on NULL.";
    }

    @Override
    String advice() {
        return "Every plan passes NULLs on to the function, also inside arrays, maps and rows.\nCheck for null, or declare the type NOT NULL.";
    }
}
