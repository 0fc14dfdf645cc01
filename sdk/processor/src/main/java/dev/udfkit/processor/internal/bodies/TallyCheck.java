package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.Tree;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;

/** A tally is added to in {@code accumulate}, and read when the result is computed. */
public final class TallyCheck implements BodyCheck {
    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        if (!code.function.usesSdk()
                || !code.function.kind().isAggregating()
                || code.function.takesArgumentsInHook()) {
            return;
        }
        for (Node read : tallyCalls(code, code.implementations("accumulate"), true)) {
            reporter.report(
                    FindingKind.MISPLACED_TALLY.at(
                            code.at(read),
                            "This reads a tally during accumulate, which fails the job. A row is retracted by running accumulate again, so what that adds must depend on its arguments alone.",
                            "Add what the decision needs to a tally, and decide when computing the result."));
        }
        for (Node write : tallyCalls(code, code.emitters(), false)) {
            reporter.report(
                    FindingKind.MISPLACED_TALLY.at(
                            code.at(write),
                            "This adds to a tally while the result is computed, which fails the job. Flink asks for the result any number of times.",
                            "Add in accumulate, or work on a local variable."));
        }
    }

    /** The calls that these methods and their helpers make on tallies. One with a result reads. */
    private static List<Node> tallyCalls(
            FunctionBodies code, List<ExecutableElement> methods, boolean reads) {
        List<Node> calls = new ArrayList<>();
        for (ExecutableElement method : code.source.reachableFrom(methods)) {
            for (Node node : code.source.body(method)) {
                if ((node.kind() == Tree.Kind.METHOD_INVOCATION
                                || node.kind() == Tree.Kind.MEMBER_REFERENCE)
                        && node.element() instanceof ExecutableElement
                        && isTallyMethod(code, (ExecutableElement) node.element(), reads)) {
                    calls.add(node);
                }
            }
        }
        return calls;
    }

    private static boolean isTallyMethod(
            FunctionBodies code, ExecutableElement method, boolean reads) {
        Mirrors mirrors = code.function.mirrors();
        return (method.getReturnType().getKind() != TypeKind.VOID) == reads
                && !method.getParameters().isEmpty()
                && mirrors.erase(method.getParameters().get(0).asType()).equals(Names.TALLIES)
                && mirrors.isSubclass(Mirrors.nameOf(Mirrors.ownerOf(method)), Names.TALLY);
    }
}
