package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Fields;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.flink.types.RowKind;

/** The start value of a maximum or a minimum loses to every row. */
public final class StartValues extends LawCheck<AggregateSession> {
    /** Each looks like the end of its type, and is not. */
    private static final List<Suspect> SUSPECTS =
            List.of(
                    new Suspect(
                            (long) Integer.MIN_VALUE,
                            -3_000_000_000L,
                            Long.MIN_VALUE,
                            "Long.MIN_VALUE"),
                    new Suspect(
                            (long) Integer.MAX_VALUE,
                            3_000_000_000L,
                            Long.MAX_VALUE,
                            "Long.MAX_VALUE"),
                    new Suspect(
                            Double.MIN_VALUE,
                            -1.0,
                            Double.NEGATIVE_INFINITY,
                            "Double.NEGATIVE_INFINITY"),
                    new Suspect(
                            (double) Float.MIN_VALUE,
                            -1.0,
                            Double.NEGATIVE_INFINITY,
                            "Double.NEGATIVE_INFINITY"),
                    new Suspect(
                            Float.MIN_VALUE,
                            -1f,
                            Float.NEGATIVE_INFINITY,
                            "Float.NEGATIVE_INFINITY"));

    StartValues(AggregateSession session) {
        super(
                session,
                "has a start value that wins over a row.",
                "In every plan the rows beyond the start value are lost. Double.MIN_VALUE is above 0, and a BIGINT goes beyond an INT.\nStart from null, or from the true end of the type.");
    }

    @Override
    Verdict verify(Scenario none) {
        Object empty = session.accumulation("accumulator", Storage.OBJECT).load();
        Verdict verdict = Verdict.PASSED;
        for (Field field : Fields.numbersOf(empty)) {
            for (Suspect suspect : SUSPECTS) {
                for (Struct row :
                        suspect.start.equals(Fields.read(field, empty))
                                ? rowsWith(suspect.beyond)
                                : List.<Struct>of()) {
                    verdict =
                            verdict.and(
                                    () ->
                                            withTheTrueEnd(
                                                    field,
                                                    suspect,
                                                    new Step(RowKind.INSERT, row, 0)));
                }
            }
        }
        return verdict;
    }

    /** A row that the function turns down on purpose does not replace the true end either. */
    private Verdict withTheTrueEnd(Field field, Suspect suspect, Step step) {
        if (session.plainFailure(new Scenario(List.of(step))).isPresent()) {
            return Verdict.PASSED;
        }
        Accumulation mended = session.accumulation("accumulator", Storage.OBJECT);
        Fields.write(field, mended.load(), suspect.end);
        mended.apply(step);
        if (!suspect.beyond.equals(Fields.read(field, mended.load()))) {
            return Verdict.PASSED;
        }
        session.newTrace();
        Accumulation real =
                session.filledAccumulation("accumulator", Storage.OBJECT, List.of(step));
        Object expected = mended.value();
        Object actual = real.read();
        return suspect.start.equals(Fields.read(field, real.load()))
                        && !Objects.equals(expected, actual)
                ? Verdict.wrong(
                        expected, "if " + field.getName() + " starts at " + suspect.endName, actual)
                : Verdict.PASSED;
    }

    /** With the value in each argument of its type that the test leaves free. */
    private List<Struct> rowsWith(Object value) {
        Struct sample = session.samples().get(0);
        return IntStream.range(0, sample.size())
                .filter(position -> value.getClass().isInstance(sample.get(position)))
                .filter(position -> !session.options().get(Options.INPUTS).containsKey(position))
                .mapToObj(position -> sample.with(position, value))
                .collect(toList());
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(session.aggregate().hasValue(), NO_EMIT_VALUE);
    }

    @Override
    int scenarios(int share) {
        return 0;
    }

    private static final class Suspect {
        final Object start;
        final Object beyond;
        final Object end;
        final String endName;

        Suspect(Object start, Object beyond, Object end, String endName) {
            this.start = start;
            this.beyond = beyond;
            this.end = end;
            this.endName = endName;
        }
    }
}
