package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Misfit;
import java.util.List;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** What a test expects of its example, before any type is known. */
public interface Expectation {
    Example of(Target target, Scenario scenario);

    static Expectation failure() {
        return (target, scenario) -> Example.failing(scenario);
    }

    static Expectation success() {
        return (target, scenario) -> Example.succeeding(scenario);
    }

    static Expectation value(@Nullable Object literal) {
        return (target, scenario) -> Example.giving(scenario, read(target, literal));
    }

    /** In order for a table function, and in any order for a table aggregate. */
    static Expectation rows(List<?> literals) {
        return (target, scenario) -> {
            List<@Nullable Object> rows =
                    literals.stream().map(literal -> read(target, literal)).collect(toList());
            return Example.giving(
                    scenario, target.kind() == FunctionKind.TABLE ? rows : Bag.of(rows));
        };
    }

    private static @Nullable Object read(Target target, @Nullable Object literal) {
        try {
            return Literals.exact(target.subject().classLoader())
                    .read(literal, typeFor(target, literal));
        } catch (Misfit e) {
            throw new AssertionError(
                    target.name() + " can never give the expected value: " + e.getMessage() + ".",
                    e.getCause());
        }
    }

    /** A process table function's row may leave out the columns that Flink adds. */
    private static DataType typeFor(Target target, @Nullable Object literal) {
        ConvertedType whole = target.signature().result();
        return target instanceof ProcessTarget
                        && !(literal instanceof Row
                                && ((Row) literal).getArity() == whole.columns())
                ? ((ProcessTarget) target).ownType()
                : whole.dataType();
    }
}
