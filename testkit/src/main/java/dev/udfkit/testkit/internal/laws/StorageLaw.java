package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import java.util.function.UnaryOperator;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * A law that makes the same calls twice: on Java objects, and on accumulators as Flink keeps them.
 */
abstract class StorageLaw extends LawCheck<AggregateSession> {
    private final Choice[] choices;

    StorageLaw(AggregateSession session, String headline, String advice, Choice... choices) {
        super(session, headline, advice);
        this.choices = choices;
    }

    /** Makes the calls on accumulators stored as the function says, or on plain objects. */
    abstract @Nullable Object run(Scenario scenario, UnaryOperator<Storage> storage);

    @Override
    Verdict verify(Scenario whole) {
        Scenario scenario = observable(session, whole);
        Object expected = session.aside(() -> run(scenario, storage -> Storage.OBJECT));
        return judge.agrees(
                expected,
                "the same calls on plain Java objects",
                run(scenario, storage -> storage),
                scenario);
    }

    @Override
    final Shape shape() {
        Shape shape = anyChanges(session).choosing(choices);
        // Both runs do the same arithmetic, and only long fractions show a scale that is too small.
        return session.signature().accumulatorHas(LogicalTypeRoot.DECIMAL)
                ? shape.withAnyNumbers()
                : shape;
    }

    @Override
    int largeGroups() {
        return 1;
    }
}
