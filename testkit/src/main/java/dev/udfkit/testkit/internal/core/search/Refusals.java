package dev.udfkit.testkit.internal.core.search;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Opaque;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Tells a function that turns its input down on purpose from one that crashes on it. */
final class Refusals {
    /** No number up to this one justifies filling the heap. */
    private static final int MODEST = 2_000_000;

    private static final int SAMPLES_TRIED = 6;

    private final Session<?> session;
    private final Origins origins;

    Refusals(Session<?> session, Origins origins) {
        this.session = session;
        this.origins = origins;
    }

    /** The refusal that excuses the failure, if there is one. It runs the function again. */
    Optional<FunctionFailure> excuse(FunctionFailure failure, Scenario whole) {
        Struct call = session.takesGroups() ? null : failure.row();
        Scenario scenario = call == null ? whole : Scenario.inserting(List.of(call));
        if (failure.isInLifecycle() || scenario.size() == 0) {
            return Optional.empty();
        } else if (failure.fillsTheHeap() || failure.problem() == FunctionFailure.Problem.ENDLESS) {
            return Optional.of(failure).filter(large -> isAskedFor(large, scenario));
        } else if (session.options().get(Options.NEVER_THROWS)) {
            return Optional.empty();
        }
        Optional<FunctionFailure> plain = session.plainFailure(scenario);
        if (plain.isPresent()) {
            return plain.filter(own -> isOnPurpose(own, scenario));
        }
        return Optional.of(failure)
                .filter(other -> overflows(other) && canOverflowPlainly(scenario));
    }

    /**
     * Only the rows of one call can be counted again and again. Elsewhere the input's size must
     * tell.
     */
    private boolean isAskedFor(FunctionFailure failure, Scenario scenario) {
        int first = session.asProcess().isPresent() ? ProcessCall.FIRST_COLUMN : 0;
        double size =
                PlainValues.size(
                        scenario.addedRows().stream()
                                .map(row -> row.fields().subList(first, row.size()))
                                .collect(toList()));
        return failure.fillsTheHeap()
                ? size > MODEST
                : session.match(
                        calls -> new EndlessOutput(calls).growsWith(scenario.addedRows().get(0)),
                        aggregate -> size > CallSession.SMALL_ARGUMENT,
                        process -> size > CallSession.SMALL_ARGUMENT);
    }

    private boolean isOnPurpose(FunctionFailure failure, Scenario scenario) {
        // The JVM raises these from the function's own line, as if it had thrown them.
        boolean unlinked = ExceptionUtils.indexOfType(failure.thrown(), LinkageError.class) >= 0;
        if (failure.problem() != FunctionFailure.Problem.THREW
                || failure.isInLifecycle()
                || unlinked) {
            return false;
        }
        return overflows(failure)
                || isOfAGuessedClass(failure, scenario)
                || origins.isDeliberate(failure.thrown())
                || (origins.mayComeFromAnArgument(failure.thrown())
                        && isTurnedDown(failure, scenario));
    }

    private boolean isTurnedDown(FunctionFailure failure, Scenario scenario) {
        return (origins.isRejectedByALibrary(failure.thrown())
                        && !PlainValues.hasNull(scenario.addedRows()))
                || (origins.mayBeFromAParser(failure.thrown()) && isDueToText(failure, scenario));
    }

    /** A RAW type does not say what is in it, so the generator may have guessed wrong. */
    private boolean isOfAGuessedClass(FunctionFailure failure, Scenario scenario) {
        Struct row = scenario.addedRows().get(0);
        return ExceptionUtils.getRootCause(failure.thrown()) instanceof ClassCastException
                && IntStream.range(0, row.size())
                        .filter(
                                position ->
                                        !session.options()
                                                .get(Options.INPUTS)
                                                .containsKey(position))
                        .anyMatch(
                                position ->
                                        scenario.addedRows().stream()
                                                .flatMap(
                                                        each ->
                                                                PlainValues.leaves(
                                                                        each.get(position)))
                                                .anyMatch(Opaque.class::isInstance));
    }

    private boolean overflows(FunctionFailure failure) {
        return origins.isOverflow(failure.thrown());
    }

    /** Rows that add up in one order can overflow in another, but only if one is that large. */
    private boolean canOverflowPlainly(Scenario scenario) {
        return scenario.addedRows().stream()
                .distinct()
                .sorted(Comparator.<Struct>comparingDouble(PlainValues::size).reversed())
                .map(
                        row ->
                                session.plainFailure(
                                        Scenario.inserting(
                                                Collections.nCopies(scenario.size() + 1, row))))
                .anyMatch(failure -> failure.filter(this::overflows).isPresent());
    }

    /**
     * Whether it was generated text that did not parse, and not a NULL or a typed value beside it.
     */
    private boolean isDueToText(FunctionFailure failure, Scenario scenario) {
        List<Struct> rows = failure.row() == null ? scenario.addedRows() : List.of(failure.row());
        Struct row = rows.get(0);
        IntPredicate isText =
                position -> !session.options().supplies(position) && holdsText(rows, position);
        long texts = IntStream.range(0, row.size()).filter(isText).count();
        if (texts == 0 || isAboutNull(failure, rows)) {
            return false;
        }
        return texts == row.size()
                || rows.size() > 1
                || dependsOn(isText, row)
                || !dependsOn(isText.negate(), row);
    }

    private static boolean holdsText(List<Struct> rows, int position) {
        return rows.stream()
                .flatMap(row -> PlainValues.leaves(row.get(position)))
                .anyMatch(leaf -> leaf instanceof String || leaf instanceof Bytes);
    }

    private static boolean isAboutNull(FunctionFailure failure, List<Struct> rows) {
        return PlainValues.hasNull(rows)
                && saysNull(ExceptionUtils.getRootCause(failure.thrown()).getMessage())
                && PlainValues.leaves(rows).noneMatch(Refusals::saysNull);
    }

    private static boolean saysNull(@Nullable Object text) {
        return text instanceof String && ((String) text).toLowerCase(Locale.ROOT).contains("null");
    }

    /** Whether other values in one of these places change how the row fails. */
    private boolean dependsOn(IntPredicate positions, Struct row) {
        Optional<String> original = outcome(row);
        for (int position : IntStream.range(0, row.size()).filter(positions).toArray()) {
            Stream<Struct> others =
                    session.samples().stream()
                            .limit(SAMPLES_TRIED)
                            .map(sample -> row.with(position, sample.get(position)));
            if (others.anyMatch(other -> !outcome(other).equals(original))) {
                return true;
            }
        }
        return false;
    }

    private Optional<String> outcome(Struct row) {
        return session.plainFailure(Scenario.inserting(List.of(row)))
                .map(failure -> failure.thrown().toString());
    }
}
