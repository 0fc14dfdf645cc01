package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;
import javax.lang.model.type.TypeMirror;

/** If there is a {@code merge}, it must be {@code void merge(ACC, Iterable<ACC>)}. */
public final class MergeCheck implements Check {
    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        if (!function.kind().isAggregating()
                || function.isSpecialized()
                || function.methods("merge").isEmpty()) {
            return;
        }
        ReflectedMethod merge =
                AccumulatorMethods.find(function, inference, "merge", Names.ITERABLE);
        if (merge == null) {
            ReflectedMethod written = function.methods("merge").get(0);
            reporter.report(
                    FindingKind.MERGE_MISMATCH.at(
                            written.element(),
                            "Flink cannot call "
                                    + Mirrors.describe(written.returnType())
                                    + " "
                                    + written
                                    + ". It runs a plain GROUP BY, then rejects session and hopping windows and two-phase plans.",
                            "Write: " + expected(function)));
            return;
        }
        TypeMirror others = AccumulatorMethods.elementType(function, merge);
        if (others != null
                && function.mirrors()
                        .areDisjoint(
                                function.classOf(others),
                                function.classOf(function.accumulatorType()))) {
            reporter.report(
                    FindingKind.MERGE_MISMATCH.at(
                            merge.element(),
                            "Flink passes accumulators to "
                                    + merge
                                    + ", so the running job fails with a ClassCastException.",
                            "Write: " + expected(function)));
        }
    }

    static String expected(FunctionClass function) {
        String accumulator = function.describe(function.accumulatorType());
        return "public void merge(" + accumulator + " acc, Iterable<" + accumulator + "> others)";
    }
}
