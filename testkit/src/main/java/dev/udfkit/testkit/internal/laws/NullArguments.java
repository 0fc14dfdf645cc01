package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** NULL is handled wherever the argument types allow it. */
public final class NullArguments extends LawCheck<Session<?>> {
    private static final String NO_NULL = "no argument can be NULL";

    NullArguments(Session<?> session) {
        super(
                session,
                "fails on NULL.",
                "Every plan passes NULLs on to the function, also inside arrays, maps and rows.\nCheck for null, or declare the type NOT NULL.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        boolean hasNull = scenario.addedRows().stream().anyMatch(this::passesNull);
        if (hasNull || !session.budget().hasVerySlowCalls()) {
            session.plain(scenario);
        }
        return hasNull ? Verdict.PASSED : Verdict.undecided(NO_NULL);
    }

    private boolean passesNull(Struct row) {
        return PlainValues.hasNull(row) && !session.isSkipped(row);
    }

    @Override
    Shape shape() {
        return plainShape().withManyNulls().upTo(session.asProcess().isPresent() ? 20 : 6);
    }

    @Override
    Optional<String> whyNotApplicable() {
        Stream<LogicalType> types =
                session.signature().arguments().stream().map(ConvertedType::logicalType);
        // Flink keeps a NULL argument from an asynchronous scalar function, but not a NULL inside
        // one.
        boolean partsOnly =
                session.target().kind() == FunctionKind.SCALAR
                        && ((CallSession) session).callee().isAsync();
        return unless(
                (partsOnly ? types.flatMap(type -> type.getChildren().stream()) : types)
                        .anyMatch(
                                type -> LogicalTypeChecks.hasNested(type, LogicalType::isNullable)),
                NO_NULL);
    }

    @Override
    boolean mayRefuseAll() {
        return true;
    }
}
