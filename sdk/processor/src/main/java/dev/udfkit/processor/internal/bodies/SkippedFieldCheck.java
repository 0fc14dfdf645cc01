package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ThrowTree;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/** {@code merge} and {@code retract} must look after the fields that {@code accumulate} fills. */
public final class SkippedFieldCheck implements BodyCheck {
    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        if (!code.function.kind().isAggregating()
                || code.implementations("merge", "retract").isEmpty()) {
            return;
        }
        FieldUse accumulating = code.accumulating();
        FieldUse emitting = FieldUse.ofAccumulator(code, code.emitters());
        List<Element> results = new ArrayList<>();
        for (Element field : accumulating.written.keySet()) {
            // A field that the emitting side writes is a cache, and one that it ignores is
            // bookkeeping.
            if (Mirrors.isStored(field)
                    && emitting.read.contains(field)
                    && !emitting.written.containsKey(field)) {
                results.add(field);
            }
        }
        if (!results.isEmpty()) {
            // An incremental emit method remembers its last output, and never sees a merge.
            if (!code.function.declares("emitUpdateWithRetract")) {
                check(code, "merge", results, accumulating, reporter);
            }
            results.retainAll(accumulating.updated);
            check(code, "retract", results, accumulating, reporter);
        }
    }

    private static void check(
            FunctionBodies code,
            String name,
            List<Element> results,
            FieldUse accumulating,
            Reporter reporter) {
        List<ExecutableElement> methods = code.implementations(name);
        FieldUse use = FieldUse.ofAccumulator(code, methods);
        boolean keepsOwnRecords = !accumulating.written.keySet().containsAll(use.written.keySet());
        if (use.escapes || keepsOwnRecords || (use.written.isEmpty() && refuses(code, methods))) {
            return;
        }
        for (Element field : results) {
            if (!use.touched.contains(field)) {
                ExecutableElement method = methods.get(0);
                reporter.report(
                        FindingKind.SKIPPED_FIELD.at(
                                method,
                                "'"
                                        + method.getSimpleName()
                                        + "' leaves out the field '"
                                        + field.getSimpleName()
                                        + "', which the result depends on. Plans that "
                                        + name
                                        + " silently give wrong results.",
                                name.equals("merge")
                                        ? "Combine it with the same field of the other accumulator."
                                        : "Undo what accumulating the same arguments did to it, or do not offer retraction."));
            }
        }
    }

    private static boolean refuses(FunctionBodies code, List<ExecutableElement> methods) {
        return code.source.reachableFrom(methods).stream()
                .flatMap(method -> code.source.body(method).stream())
                .anyMatch(node -> node.tree() instanceof ThrowTree);
    }
}
