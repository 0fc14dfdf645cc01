package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import java.util.function.UnaryOperator;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * A law that runs the same calls twice: on Java objects, and on accumulators as Flink keeps them.
 */
abstract class StorageLaw extends AggregateLaw {
    StorageLaw(Law law, AggregateBench bench) {
        super(law, bench);
    }

    /** Makes the calls on accumulators stored as the function says, or on plain objects. */
    abstract @Nullable Object run(Scenario scenario, UnaryOperator<Storage> storage);

    @Override
    final void verify(Scenario whole) {
        Scenario scenario = observable(whole);
        Object expected;
        try {
            expected = run(scenario, storage -> Storage.OBJECT);
        } catch (FunctionFailure forAnotherLaw) {
            return;
        }
        bench.newTrace();
        bench.expectSame(
                expected,
                "the same calls on plain Java objects",
                run(scenario, storage -> storage),
                scenario);
    }

    @Override
    final Shape shape() {
        // Both runs do the same arithmetic, and only long fractions show a scale that is too small.
        return bench.signature().accumulatorHas(LogicalTypeRoot.DECIMAL)
                ? anyChanges().withAnyNumbers()
                : anyChanges();
    }
}
