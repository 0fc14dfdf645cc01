package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.Tree;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/** The other side of a merge, and the accumulator while it is being emitted, are read-only. */
public final class ForbiddenWriteCheck implements BodyCheck {
    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        if (!code.function.kind().isAggregating()) {
            return;
        }
        for (ExecutableElement merge : code.implementations("merge")) {
            for (Element other : othersOf(code, merge)) {
                FieldUse use = FieldUse.ofVariable(code, other);
                if (!use.written.isEmpty() && !isTidying(use)) {
                    reportFirst(
                            code,
                            use.written,
                            FindingKind.MERGE_CHANGES_OTHER,
                            "of the other accumulator changes. Hopping windows merge that one again, and silently give wrong results.",
                            "Write only to the first accumulator.",
                            reporter);
                }
            }
        }
        if (code.function.declares("emitUpdateWithRetract")) {
            checkIncrementalEmit(code, reporter);
        }
        FieldUse reading =
                FieldUse.ofAccumulator(code, code.implementations("getValue", "emitValue"));
        if (reading.written.isEmpty()) {
            return;
        }
        reading.written.keySet().removeIf(field -> !Mirrors.isStored(field));
        // Several changes together are a buffer being flushed or a cache being filled.
        if (reading.written.size() == 1
                && reading.replaced.isEmpty()
                && !reading.escapes
                && !isTidying(reading)) {
            reportFirst(
                    code,
                    reading.written,
                    FindingKind.WRITE_WHILE_EMITTING,
                    "changes while the result is read. Flink reads it before and after every row, so later results are silently wrong.",
                    "Work on a local copy.",
                    reporter);
        }
    }

    /** Whether every write is inside a method of the accumulator, which may be tidying itself. */
    private static boolean isTidying(FieldUse use) {
        return use.written.entrySet().stream()
                .allMatch(
                        write -> {
                            Element method = write.getValue().scope().element();
                            return method instanceof ExecutableElement
                                    && Mirrors.ownerOf(method)
                                            .equals(Mirrors.ownerOf(write.getKey()))
                                    && ((ExecutableElement) method).getParameters().isEmpty();
                        });
    }

    private static List<Element> othersOf(FunctionBodies code, ExecutableElement merge) {
        List<Element> others = new ArrayList<>();
        if (merge.getParameters().size() != 2) {
            return others;
        }
        VariableElement second = merge.getParameters().get(1);
        if (merge.getSimpleName().contentEquals("combine")) {
            others.add(second);
        }
        for (Node node : code.source.body(merge, Tree.Kind.VARIABLE)) {
            Node value = node.assignedValue();
            Tree around = node.parent().tree();
            boolean loopVariable =
                    around instanceof EnhancedForLoopTree
                            && node.is(((EnhancedForLoopTree) around).getVariable())
                            && node.parent()
                                    .child(((EnhancedForLoopTree) around).getExpression())
                                    .refersTo(second);
            boolean nextOfIterator =
                    value != null
                            && value.callName().equals("next")
                            && code.classOf(value)
                                    .equals(code.function.classOf(code.function.accumulatorType()));
            if (loopVariable || nextOfIterator) {
                others.add(Objects.requireNonNull(node.element()));
            }
        }
        return others;
    }

    private static void checkIncrementalEmit(FunctionBodies code, Reporter reporter) {
        Map<Element, Node> writes =
                FieldUse.ofAccumulator(code, code.implementations("emitUpdateWithRetract")).written;
        // Views write straight to state.
        writes.keySet()
                .removeIf(
                        field ->
                                !Mirrors.isStored(field)
                                        || code.function
                                                .mirrors()
                                                .isSubclass(
                                                        code.function.classOf(field.asType()),
                                                        Names.DATA_VIEW));
        reportFirst(
                code,
                writes,
                FindingKind.WRITE_WHILE_EMITTING,
                "changes in emitUpdateWithRetract, after Flink has stored the accumulator. The change is silently lost.",
                "Record the previous result in accumulate.",
                reporter);
    }

    private static void reportFirst(
            FunctionBodies code,
            Map<Element, Node> writes,
            FindingKind finding,
            String fault,
            String fix,
            Reporter reporter) {
        for (Map.Entry<Element, Node> write : writes.entrySet()) {
            if (Mirrors.isStored(write.getKey())) {
                reporter.report(
                        finding.at(
                                code.at(write.getValue()),
                                "The field '" + write.getKey().getSimpleName() + "' " + fault,
                                fix));
                return;
            }
        }
    }
}
