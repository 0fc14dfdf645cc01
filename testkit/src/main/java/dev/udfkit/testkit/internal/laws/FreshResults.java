package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.text.Mismatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.table.data.StringData;

/** What a scalar, table or lookup function has returned does not change at a later call. */
public final class FreshResults extends LawCheck<CallSession> {
    FreshResults(CallSession session) {
        super(
                session,
                "changes a result that it has already returned.",
                "Flink does not copy byte arrays, arrays of numbers or internal data, and a lookup cache keeps rows as they are.\nSo f(n) = f(n + 1) is TRUE, or one key gets another's row. Make a new object for each result.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        List<Supplier<Optional<Mismatch>>> held = new ArrayList<>();
        scenario.steps().forEach(step -> held.add(session.hold(step.row())));
        return held.stream()
                .flatMap(answer -> answer.get().stream())
                .findFirst()
                .map(Verdict::wrong)
                .orElse(Verdict.PASSED);
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withSmallNumbers().upTo(4);
    }

    @Override
    int scenarios(int share) {
        // Its calls wait for each other, which is slow where another thread answers them.
        return share / (session.isAsync() ? 8 : 2) + 1;
    }

    @Override
    boolean mayRefuseAll() {
        return true;
    }

    @Override
    List<Class<?>> buildsOn() {
        return List.of();
    }

    @Override
    Optional<String> whyNotApplicable() {
        ConvertedType result = session.signature().result();
        return unless(
                result.isMutable() || result.dataType().getConversionClass() == StringData.class,
                "the result is immutable");
    }
}
