package dev.udfkit.testkit.internal.laws;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** The result is the one that the test's reference computes. */
public final class Reference extends LawCheck<Session<?>> {
    public Reference(Session<?> session) {
        super(
                session,
                "disagrees with its reference.",
                "One of the two is wrong, in every plan. Look at start values, overflow, ties and NULLs.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        Object actual =
                session.match(
                        calls -> calls.withLastRows(scenario),
                        aggregate -> aggregate.plain(scenario));
        List<Struct> rows = scenario.addedRows();
        if (!rows.isEmpty() && session.isSkipped(rows.get(0))) {
            return Verdict.undecided("Flink answers NULL by itself");
        }
        try {
            return judge.meetsReference(answer(rows), actual, scenario, true);
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            return Verdict.undecided(
                    e instanceof Misfit
                            ? "the reference's result " + e.getMessage()
                            : "the reference throws " + e);
        }
    }

    /** For the rows of an example, to which the reference must have an answer. */
    public Verdict verifyExample(Scenario scenario, @Nullable Object actual) {
        try {
            return judge.meetsReference(answer(scenario.survivingRows()), actual, scenario, false);
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw mistake(scenario.survivingRows(), e);
        }
    }

    private @Nullable Object answer(List<Struct> rows) {
        Subject subject = session.target().subject();
        List<Object[]> arguments = rows.stream().map(session.signature()::toJava).collect(toList());
        Object answer;
        try {
            answer =
                    subject.watchdog()
                            .stage(
                                    "the test's reference",
                                    () ->
                                            session.options()
                                                    .get(Options.REFERENCE)
                                                    .apply(arguments));
        } catch (IllegalArgumentException
                | DateTimeException
                | ArithmeticException
                | CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            throw mistake(rows, e);
        }
        Literals literals = Literals.rounding(subject.classLoader());
        DataType type = session.signature().result().dataType();
        if (subject.kind() != FunctionKind.TABLE
                && subject.kind() != FunctionKind.TABLE_AGGREGATE) {
            return literals.read(
                    answer, type.getConversionClass().isPrimitive() ? type : type.nullable());
        }
        List<?> emitted =
                (List<?>) requireNonNull(literals.read(answer, DataTypes.ARRAY(type).notNull()));
        return subject.kind() == FunctionKind.TABLE ? emitted : Bag.of(emitted);
    }

    private AssertionError mistake(List<Struct> rows, RuntimeException e) {
        String what =
                e instanceof Misfit
                        ? "gives a result that is of no use: " + e.getMessage()
                        : "throws " + e;
        return new Report("The reference for " + session.target().name() + " " + what)
                .fact("rows", Scenario.inserting(rows))
                .toError(e);
    }

    /** Beside the test's own numbers, ours must not be what makes the two round apart. */
    @Override
    Shape shape() {
        Shape shape = plainShape().upTo(session.aggregates() ? Integer.MAX_VALUE : 1);
        return judge.suppliesNumbers() && session.signature().result().hasFloatingPoint()
                ? shape.withSmallNumbers()
                : shape;
    }

    /** A function that is wrong in every plan agrees with itself, so that explains nothing. */
    @Override
    List<Scenario> near(Scenario scenario) {
        return List.of();
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                session.options().find(Options.REFERENCE).isPresent(), "no reference is given");
    }

    @Override
    int scenarios(int share) {
        return 2 * share;
    }

    @Override
    int largeGroups() {
        return session.aggregates() ? 2 : 0;
    }

    @Override
    boolean isAskedForByName() {
        return true;
    }
}
