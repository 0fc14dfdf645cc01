package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Call;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.TypeFit;
import java.util.Objects;
import javax.lang.model.type.TypeMirror;

/** The emit method of a table aggregate must take the accumulator and a collector of results. */
public final class EmitCheck implements Check {
    private static final String INCREMENTAL = "emitUpdateWithRetract";

    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        if (function.kind() != FlinkBase.TABLE_AGGREGATE || function.isSpecialized()) {
            return;
        }
        String name = function.methods(INCREMENTAL).isEmpty() ? "emitValue" : INCREMENTAL;
        if (function.methods(name).isEmpty()) {
            return;
        }
        String collector =
                name.equals(INCREMENTAL)
                        ? Names.FUNCTIONS + "TableAggregateFunction.RetractableCollector"
                        : Names.COLLECTOR;
        ReflectedMethod emit = AccumulatorMethods.find(function, inference, name, collector);
        if (emit == null) {
            ReflectedMethod written = function.methods(name).get(0);
            reporter.report(
                    FindingKind.WRONG_SIGNATURE.at(
                            written.element(),
                            "Flink cannot call "
                                    + Mirrors.describe(written.returnType())
                                    + " "
                                    + written
                                    + " and rejects every query that calls the function.",
                            "Write: " + expected(function, name)));
            return;
        }
        TypeMirror emitted = AccumulatorMethods.elementType(function, emit);
        for (Call call : inference.calls()) {
            String mismatch =
                    emitted == null
                            ? null
                            : TypeFit.mismatch(
                                    call.output(), emitted, function.scope(), function.mirrors());
            if (mismatch != null) {
                boolean followsClass =
                        function.describe(Objects.requireNonNull(emitted))
                                .equals(function.describe(function.outputType()));
                String fault =
                        "The result does not fit the collector of "
                                + name
                                + ": "
                                + mismatch
                                + ". The running job fails with a ClassCastException.";
                reporter.report(
                        followsClass
                                ? FindingKind.HINT_MISMATCH.at(
                                        emit.element(), fault, ConversionCheck.FIX)
                                : FindingKind.WRONG_SIGNATURE.at(
                                        emit.element(),
                                        fault,
                                        "Write: " + expected(function, name)));
            }
        }
    }

    static String expected(FunctionClass function, String name) {
        return "public void "
                + name
                + "("
                + function.describe(function.accumulatorType())
                + " acc, "
                + (name.equals(INCREMENTAL) ? "RetractableCollector<" : "Collector<")
                + function.describe(function.outputType())
                + "> out)";
    }
}
