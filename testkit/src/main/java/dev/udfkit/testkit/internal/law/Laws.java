package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.CallBench;
import dev.udfkit.testkit.internal.memory.Workbench;
import java.util.ArrayList;
import java.util.List;

/** The laws for each kind of function, the basic ones first so that a failure names its cause. */
final class Laws {
    private Laws() {}

    static List<LawCheck<?>> of(Workbench bench) {
        if (bench instanceof CallBench) {
            return List.of(
                    new OpenAndClose(bench),
                    new FunctionSerialization(bench),
                    new ValidInput(bench),
                    new NullArguments(bench),
                    new ResultType(bench),
                    new UntouchedArguments(bench),
                    new Determinism((CallBench) bench));
        }
        AggregateBench aggregates = (AggregateBench) bench;
        if (!aggregates.aggregate().isSql()) {
            return List.of(
                    new FunctionSerialization(bench),
                    new ValidInput(bench),
                    new IndependentGroups(aggregates),
                    new OrderIndependence(aggregates),
                    new Merge(aggregates),
                    new Reference(aggregates));
        }
        List<LawCheck<?>> laws =
                new ArrayList<>(
                        List.of(
                                new OpenAndClose(bench),
                                new FunctionSerialization(bench),
                                new EmptyAccumulator(aggregates),
                                new IndependentGroups(aggregates),
                                new ValidInput(bench),
                                new NullArguments(bench),
                                new ResultType(bench),
                                new UntouchedArguments(bench),
                                new Reference(aggregates),
                                new OrderIndependence(aggregates),
                                new Retraction(aggregates),
                                new Merge(aggregates),
                                new RetractionBeforeMerge(aggregates),
                                new MergeLeavesOtherSide(aggregates),
                                new PureGetValue(aggregates),
                                new AccumulatorSerialization(aggregates),
                                new DataViews(aggregates),
                                new StableResult(aggregates)));
        if (aggregates.aggregate().isTable()) {
            laws.add(new IncrementalEmit(aggregates));
        }
        return laws;
    }
}
