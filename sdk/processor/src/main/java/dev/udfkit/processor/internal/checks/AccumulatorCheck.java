package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.TypeScope;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Call;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.SqlType;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** An accumulator must be changeable in place, and hold data views only where Flink takes them. */
public final class AccumulatorCheck implements Check {

    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        boolean aggregating = function.kind().isAggregating();
        if (aggregating
                && isImmutable(function.accumulatorType(), function.scope(), inference, 2)) {
            reporter.report(
                    FindingKind.IMMUTABLE_ACCUMULATOR.at(
                            function.element(),
                            "The accumulator "
                                    + function.describe(function.accumulatorType())
                                    + " cannot be changed in place, so every group silently keeps its initial value.",
                            "Use a class with public, non-final fields."));
        }
        for (Call call : inference.calls()) {
            for (SqlType state : call.state()) {
                if (hasMisplacedView(function, state)) {
                    reporter.report(
                            FindingKind.MISPLACED_DATA_VIEW.at(
                                    aggregating ? function.element() : call.method().element(),
                                    state
                                            + " holds a ListView or MapView where this Flink version takes none. It rejects queries that call the function.",
                                    aggregating
                                            ? "Make each view a field of the accumulator itself, and use List or Map inside it."
                                            : "Make each view a @StateHint parameter of its own, and use List or Map inside it."));
                }
            }
        }
    }

    private static boolean hasMisplacedView(FunctionClass function, SqlType state) {
        if (!function.kind().isAggregating()) {
            return holdsView(state);
        }

        for (SqlType field : state.isComposite() ? state.children() : List.<SqlType>of()) {
            if (holdsView(field)
                    && (field.isDataView() || !function.mirrors().flink().isTwoOrLater())) {
                return true;
            }
        }
        return false;
    }

    private static boolean holdsView(SqlType type) {
        for (SqlType child : type.children()) {
            if (child.isDataView() || holdsView(child)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isImmutable(
            TypeMirror declared, TypeScope scope, Inference inference, int depth) {
        TypeMirror type = scope.resolve(declared);
        String name = inference.function().mirrors().erase(type);
        if (Names.isImmutable(name)) {
            return true;
        }
        if (depth == 0
                || type.getKind() != TypeKind.DECLARED
                || name.startsWith("java.")
                || name.startsWith("org.apache.flink.")
                || Mirrors.elementOf(type).getModifiers().contains(Modifier.ABSTRACT)) {
            return false;
        }
        List<VariableElement> fields = inference.structureOf(Mirrors.elementOf(type)).fields();
        for (VariableElement field : fields) {
            if (!field.getModifiers().contains(Modifier.FINAL)
                    || !isImmutable(field.asType(), scope.enter(type), inference, depth - 1)) {
                return false;
            }
        }
        return !fields.isEmpty();
    }
}
