package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionTree;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Argument;
import dev.udfkit.processor.internal.types.Call;
import dev.udfkit.processor.internal.types.Root;
import dev.udfkit.processor.internal.types.SqlType;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/** A decimal in an accumulator is rounded to its declared scale whenever Flink stores it. */
public final class DecimalScaleCheck implements BodyCheck {
    private static final Set<String> DELIBERATE_ROUNDING =
            Set.of(
                    "setScale",
                    "round",
                    "divide",
                    "movePointRight",
                    "scaleByPowerOfTen",
                    "multiply");

    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        for (Call call :
                code.function.kind().isAggregating() ? code.inference.calls() : List.<Call>of()) {
            List<Argument> arguments = call.signature().arguments();
            for (int i = 0; i < arguments.size(); i++) {
                SqlType input = arguments.get(i).type();
                if (input == null || input.root() != Root.DECIMAL) {
                    continue;
                }
                for (ExecutableElement method : code.implementations("accumulate")) {
                    if ((code.function.takesArgumentsInHook()
                                    || method.equals(call.method().element()))
                            && i + 1 < method.getParameters().size()) {
                        check(
                                code,
                                call.state().get(0),
                                input,
                                method.getParameters().get(i + 1),
                                reporter);
                    }
                }
            }
        }
    }

    private static void check(
            FunctionBodies code,
            SqlType accumulator,
            SqlType input,
            VariableElement parameter,
            Reporter reporter) {
        for (Node mention : code.source.mentions(parameter)) {
            Node outer = mention.parent();
            while (outer.tree() instanceof ExpressionTree
                    && !(outer.tree() instanceof AssignmentTree)
                    && !DELIBERATE_ROUNDING.contains(outer.callName())) {
                outer = outer.parent();
            }
            if (!(outer.tree() instanceof AssignmentTree)) {
                continue;
            }
            Element target = outer.child(((AssignmentTree) outer.tree()).getVariable()).element();
            int position =
                    target == null || target.getKind() != ElementKind.FIELD
                            ? -1
                            : accumulator.fieldNames().indexOf(target.getSimpleName().toString());
            SqlType stored = position < 0 ? null : accumulator.children().get(position);
            if (stored != null && stored.root() == Root.DECIMAL && stored.scale() < input.scale()) {
                reporter.report(
                        FindingKind.ROUNDED_DECIMAL.at(
                                code.at(outer),
                                "A "
                                        + input
                                        + " goes into a field of the type "
                                        + stored
                                        + ". Flink silently rounds it whenever it stores the accumulator, so results depend on the plan.",
                                "Give the field a scale of at least " + input.scale() + "."));
            }
        }
    }
}
