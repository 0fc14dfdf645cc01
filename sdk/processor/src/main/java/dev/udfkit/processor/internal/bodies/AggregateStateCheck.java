package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.IfTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.UnaryTree;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Root;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Only the stored fields of the accumulator belong to one key and last from row to row. */
public final class AggregateStateCheck implements BodyCheck {
    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        if (!code.function.kind().isAggregating()) {
            return;
        }
        checkReassignment(code, reporter);
        checkSharedFields(code, reporter);
        checkTransientFields(code, reporter);
    }

    private static void checkReassignment(FunctionBodies code, Reporter reporter) {
        for (ExecutableElement method : code.implementations("accumulate", "retract", "merge")) {
            if (method.getParameters().isEmpty()
                    || Names.isImmutable(
                            code.function.classOf(method.getParameters().get(0).asType()))) {
                continue;
            }
            VariableElement accumulator = method.getParameters().get(0);
            for (Node mention : code.source.mentions(accumulator)) {
                Node value = mention.assignedValue();
                if (value != null && !isHarmless(accumulator, mention, value)) {
                    reporter.report(
                            FindingKind.REASSIGNED_ACCUMULATOR.at(
                                    code.at(mention),
                                    "Assigning to '"
                                            + accumulator.getSimpleName()
                                            + "' changes only the parameter. Flink keeps the old object, and silently loses the update.",
                                    "Change the fields of the accumulator that Flink passed."));
                }
            }
        }
    }

    /** A stand-in for null, or the result of a call that may change and return the same object. */
    private static boolean isHarmless(VariableElement accumulator, Node mention, Node value) {
        if (value.tree() instanceof MethodInvocationTree
                && !value.calledClass().startsWith("java.")
                && value.descendants().stream()
                        .anyMatch(
                                node ->
                                        node.refersTo(accumulator)
                                                && !(node.parent().element()
                                                        instanceof VariableElement))) {
            return true;
        }
        for (Node outer = mention.parent();
                !(outer.tree() instanceof MethodTree);
                outer = outer.parent()) {
            if (outer.tree() instanceof IfTree
                    && ((IfTree) outer.tree())
                            .getCondition()
                            .toString()
                            .equals("(" + accumulator.getSimpleName() + " == null)")) {
                return true;
            }
        }
        return false;
    }

    private static void checkSharedFields(FunctionBodies code, Reporter reporter) {
        FieldUse accumulating = FieldUse.ofSharedFields(code, code.implementations("accumulate"));
        if (accumulating.written.isEmpty()) {
            return;
        }
        FieldUse emitting = FieldUse.ofSharedFields(code, code.emitters());
        accumulating.written.forEach(
                (field, write) -> {
                    // What the emitting side sets too is a cache or a scratch buffer, as is a lazy
                    // constant.
                    boolean isState =
                            emitting.read.contains(field)
                                    && !emitting.written.containsKey(field)
                                    && (accumulating.updated.contains(field)
                                            || !write.isUnderNullCheck());
                    if (isState
                            || (decidesByMembership(code, field)
                                    && !accumulating.replaced.contains(field))) {
                        reporter.report(
                                FindingKind.STATE_OUTSIDE_ACCUMULATOR.at(
                                        code.at(write),
                                        "The result depends on '"
                                                + field.getSimpleName()
                                                + "', which "
                                                + (field.getModifiers().contains(Modifier.STATIC)
                                                        ? "is static"
                                                        : "belongs to the function")
                                                + ". All keys silently share it, and no checkpoint holds it.",
                                        "Make it an instance field of the accumulator."));
                    }
                });
    }

    /** Whether the field is a set of seen values that decides if the accumulator changes. */
    private static boolean decidesByMembership(FunctionBodies code, Element field) {
        if (!code.function
                .mirrors()
                .isSubclass(code.function.classOf(field.asType()), "java.util.Set")) {
            return false;
        }
        boolean decides = false;
        for (Node mention : code.source.mentions(field)) {
            Node call = mention.callOnIt();
            if (call != null && call.callName().equals("clear")) {
                return false;
            }
            Node test =
                    call == null
                            ? null
                            : call.parent().tree() instanceof UnaryTree
                                    ? call.parent().parent()
                                    : call.parent();
            decides |=
                    test != null
                            && test.tree() instanceof IfTree
                            && code.accumulating().written.values().stream()
                                    .anyMatch(test.descendants()::contains);
        }
        return decides;
    }

    private static void checkTransientFields(FunctionBodies code, Reporter reporter) {
        if (code.inference.calls().isEmpty()
                || code.inference.calls().get(0).state().get(0).root() != Root.STRUCTURED) {
            return;
        }
        for (Map.Entry<Element, Node> write : code.accumulating().written.entrySet()) {
            Element field = write.getKey();
            if (field.getModifiers().contains(Modifier.TRANSIENT)) {
                FieldUse emitting = FieldUse.ofAccumulator(code, code.emitters());
                if (emitting.read.contains(field)
                        && !emitting.written.containsKey(field)
                        && !mayBeRestored(code, field)) {
                    reporter.report(
                            FindingKind.STATE_OUTSIDE_ACCUMULATOR.at(
                                    code.at(write.getValue()),
                                    "The result depends on '"
                                            + field.getSimpleName()
                                            + "', which is transient. Flink rebuilds the accumulator between rows and silently resets it.",
                                    "Remove 'transient', or compute it from the stored fields when it is needed."));
                }
            }
        }
    }

    /**
     * Whether a cache is tested before use, or filled when Flink calls a constructor or a setter.
     */
    private static boolean mayBeRestored(FunctionBodies code, Element field) {
        TypeElement owner = Mirrors.ownerOf(field);
        if (!code.source.classes().contains(owner)) {
            return owner.getEnclosedElements().stream()
                    .anyMatch(
                            member ->
                                    member instanceof ExecutableElement
                                            && !((ExecutableElement) member)
                                                    .getParameters()
                                                    .isEmpty());
        }
        for (Node mention : code.source.mentions(field)) {
            Element scope = mention.scope().element();
            Node value = mention.assignedValue();
            boolean rebuilding =
                    scope instanceof ExecutableElement
                            && !((ExecutableElement) scope).getParameters().isEmpty()
                            && (scope.getKind() == ElementKind.CONSTRUCTOR
                                    || scope.getSimpleName().toString().startsWith("set"));
            if (rebuilding || (value != null && (value.isNull() || mention.isUnderNullCheck()))) {
                return true;
            }
        }
        return false;
    }
}
