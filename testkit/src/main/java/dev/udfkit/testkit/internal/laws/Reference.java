package dev.udfkit.testkit.internal.laws;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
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
import java.util.function.Supplier;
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
        try {
            return session.match(
                    calls -> meets(scenario, calls.withLastRows(scenario)),
                    aggregate -> meets(scenario, aggregate.plain(scenario)),
                    process ->
                            new TimelineReference(process, rows -> ownRows(process, rows))
                                    .verify(scenario));
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            return Verdict.undecided(
                    e instanceof Misfit
                            ? "the reference's result " + e.getMessage()
                            : "the reference throws " + e);
        }
    }

    private Verdict meets(Scenario scenario, @Nullable Object actual) {
        List<Struct> rows = scenario.addedRows();
        return !rows.isEmpty() && session.isSkipped(rows.get(0))
                ? Verdict.undecided("Flink answers NULL by itself")
                : judge.meetsReference(answer(rows), actual, scenario, true);
    }

    private List<?> ownRows(ProcessSession process, List<Object[]> rows) {
        DataType own = process.process().ownType();
        Object answer = ask(rows, () -> rows.stream().map(row -> row[0]).collect(toList()));
        return (List<?>)
                requireNonNull(
                        Literals.rounding(session.target().subject().classLoader())
                                .read(answer, DataTypes.ARRAY(own).notNull()));
    }

    /** For the rows of an example, to which the reference must have an answer. */
    public Verdict verifyExample(Scenario scenario, @Nullable Object actual) {
        try {
            return judge.meetsReference(answer(scenario.survivingRows()), actual, scenario, false);
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw mistake(scenario.survivors(), e);
        }
    }

    private @Nullable Object ask(List<Object[]> arguments, Supplier<Object> shown) {
        try {
            return session.target()
                    .subject()
                    .watchdog()
                    .stage(
                            "the test's reference",
                            () -> session.options().get(Options.REFERENCE).apply(arguments));
        } catch (IllegalArgumentException
                | DateTimeException
                | ArithmeticException
                | CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            throw mistake(shown.get(), e);
        }
    }

    private @Nullable Object answer(List<Struct> rows) {
        Subject subject = session.target().subject();
        Object answer =
                ask(
                        rows.stream().map(session.signature()::toJava).collect(toList()),
                        () -> Scenario.inserting(rows));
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

    private AssertionError mistake(Object rows, RuntimeException e) {
        String what =
                e instanceof Misfit
                        ? "gives a result that is of no use: " + e.getMessage()
                        : "throws " + e;
        return new Report("The reference for " + session.target().name() + " " + what)
                .fact("rows", rows)
                .toError(e);
    }

    /** Beside the test's own numbers, ours must not be what makes the two round apart. */
    @Override
    Shape shape() {
        Shape shape = plainShape().upTo(session.takesGroups() ? Integer.MAX_VALUE : 1);
        return session.asProcess().isPresent()
                        || (judge.suppliesNumbers()
                                && session.signature().result().hasFloatingPoint())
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
        return (session.asProcess().isPresent() ? 8 : 2) * share;
    }

    @Override
    int largeGroups() {
        return session.asAggregate().isPresent() ? 2 : 0;
    }

    @Override
    boolean isAskedForByName() {
        return true;
    }
}
