package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.Tree;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/**
 * What a process table function emits must not depend on what earlier rows or timers left in a
 * field. Caches, scratch buffers and counters for a log are written for each row too, so only
 * shapes that are certain to be state are reported.
 */
public final class ProcessStateCheck implements BodyCheck {
    private static final String ADDING =
            "add|addLast|addFirst|offer|push|merge|increment|(in|de)crementAndGet|addAndGet"
                    + "|getAnd(Increment|Decrement|Add)";
    private static final String EMPTYING =
            "clear|reset|set|.*Reset|getAndSet|remove.*|poll.*|pop|drainTo|take";
    private static final Set<Tree.Kind> LOOPS =
            EnumSet.of(
                    Tree.Kind.FOR_LOOP,
                    Tree.Kind.ENHANCED_FOR_LOOP,
                    Tree.Kind.WHILE_LOOP,
                    Tree.Kind.DO_WHILE_LOOP,
                    Tree.Kind.LAMBDA_EXPRESSION);

    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        if (code.function.kind() != FlinkBase.PROCESS_TABLE
                || code.function.declares("isDeterministic")) {
            return;
        }
        Set<Element> reported = new HashSet<>();
        for (ExecutableElement entry : code.implementations("eval", "onTimer")) {
            String calls = entry.getSimpleName().contentEquals("onTimer") ? "timers" : "rows";
            FieldUse shared =
                    FieldUse.ofSharedFields(
                            code, List.of(entry), node -> FieldUse.fieldBehind(code, node));
            shared.written.forEach(
                    (field, write) -> {
                        if (new Field(code, entry, field, shared.written.keySet()).isState()
                                && reported.add(field)) {
                            reporter.report(
                                    FindingKind.STATE_IN_FIELD.at(
                                            code.at(write),
                                            "The output depends on what earlier "
                                                    + calls
                                                    + " left in the field '"
                                                    + field.getSimpleName()
                                                    + "'. No checkpoint holds it, so a restore or a rescale silently loses it.",
                                            "Keep it in a parameter of eval with @StateHint, which Flink stores for each key."));
                        }
                    });
        }
    }

    /** One field that {@code eval} or {@code onTimer}, or a helper of it, writes. */
    private static final class Field {
        private final FunctionBodies code;
        private final ExecutableElement entry;
        private final Element field;
        private final Set<Element> written;
        private final List<Node> uses;

        Field(FunctionBodies code, ExecutableElement entry, Element field, Set<Element> written) {
            this.code = code;
            this.entry = entry;
            this.field = field;
            this.written = written;
            this.uses = usesIn(List.of(entry));
        }

        private List<Node> usesIn(List<ExecutableElement> entries) {
            List<Node> found = new ArrayList<>();
            for (ExecutableElement method : code.source.reachableFrom(entries)) {
                code.source.body(method).stream()
                        .filter(node -> isField(node) && !startsAnAlias(node))
                        .forEach(found::add);
            }
            return found;
        }

        private boolean isField(Node node) {
            return field.equals(FieldUse.fieldBehind(code, node));
        }

        private boolean startsAnAlias(Node node) {
            return node.parent().kind() == Tree.Kind.VARIABLE
                    && FieldUse.aliasedBy(code, node.parent().element()) != null;
        }

        boolean isState() {
            // A helper may be called in a loop or under a condition that cannot be seen from it.
            List<Node> body = code.source.body(entry);
            List<Node> additions =
                    uses.stream()
                            .filter(use -> body.contains(use) && adds(use) && !isLazy(use))
                            .collect(Collectors.toList());
            if (additions.isEmpty()) {
                return body.containsAll(uses) && holdsThePreviousRow(body);
            }
            if (uses.stream()
                    .anyMatch(
                            use ->
                                    empties(use)
                                            && !isFlush(use, additions)
                                            && !trimsAWindow(use, body))) {
                return false;
            }
            return usesIn(code.implementations("eval", "onTimer")).stream()
                    .anyMatch(
                            use ->
                                    Emission.dependsOn(code, use)
                                            && (!calls(use, "contains.*")
                                                    || dropsRepeats(use, additions)));
        }

        private boolean adds(Node use) {
            Node value = use.assignedValue();
            if (value != null) {
                return (value.tree() instanceof BinaryTree || value.callName().matches("max|min"))
                        && mentionsField(value);
            }
            Node call = use.callOnIt();
            return use.isUpdated()
                    || (call != null
                            && call.calledClass().startsWith("java.util.")
                            && (calls(use, ADDING) || putsASum(call)));
        }

        /** Whether a map's entry is set to a sum with its old value. A cache only copies. */
        private boolean putsASum(Node call) {
            if (!call.callName().equals("put")) {
                return false;
            }
            Node value = call.arguments().get(1);
            Element variable = value.isName() ? value.element() : null;
            List<Node> mentions = variable == null ? List.of() : code.source.mentions(variable);
            Node sum = mentions.isEmpty() ? value : mentions.get(0).assignedValue();
            for (Node use : uses) {
                Node read = calls(use, "get|getOrDefault") ? use.callOnIt() : null;
                if (read != null
                        && read.parent().equals(sum)
                        && read.parent().kind() == Tree.Kind.PLUS
                        && read.arguments().get(0).readsAs(call.arguments().get(0))) {
                    return true;
                }
            }
            return false;
        }

        /** Whether the write may only fill the field on first use, as a written field decides. */
        private boolean isLazy(Node write) {
            List<Node> tests = testsAround(write);
            for (Node earlier : code.source.body(entry, Tree.Kind.IF)) {
                if (earlier.precedes(write)
                        && earlier.descendants().stream()
                                .anyMatch(node -> node.kind() == Tree.Kind.RETURN)) {
                    tests.add(earlier.children().get(0));
                }
            }
            return tests.stream()
                    .flatMap(test -> test.descendants().stream())
                    .anyMatch(
                            node ->
                                    written.contains(FieldUse.fieldBehind(code, node))
                                            && !(calls(node, "contains.*")
                                                    && Emission.accompanies(write)));
        }

        private boolean empties(Node use) {
            return calls(use, EMPTYING)
                    || (use.assignedValue() != null && !adds(use))
                    || (use.isUpdated()
                            && use.parent().kind().name().matches("MINUS.*|.*DECREMENT"))
                    || (use.argumentPosition() >= 0
                            && !Names.isImmutable(code.classOf(use))
                            && !Emission.dependsOn(code, use));
        }

        /** Whether the field is emptied only at a threshold, which takes several rows to reach. */
        private boolean isFlush(Node reset, List<Node> additions) {
            Node addition = additions.get(0);
            return additions.size() == 1
                    && !isInALoop(addition)
                    && testsAround(reset).stream()
                            .anyMatch(
                                    test ->
                                            test.tree() instanceof BinaryTree
                                                    && mentionsField(test)
                                                    && !test.children()
                                                            .get(1)
                                                            .tree()
                                                            .toString()
                                                            .matches("null|[01](\\.0)?L?"));
        }

        /**
         * Whether the call begins by dropping some elements, which only earlier calls can have
         * left, and this removal is that one or a {@code clear} that other data decide on.
         */
        private boolean trimsAWindow(Node removal, List<Node> body) {
            Node first = uses.stream().filter(body::contains).findFirst().orElseThrow();
            Node call = first.callOnIt();
            if (call == null
                    || !call.callName().equals("removeIf")
                    || call.arguments().stream()
                            .anyMatch(test -> test.tree().toString().matches(".*->\\s*true"))
                    || isInALoop(first)
                    || !body.contains(removal)) {
                return false;
            }
            List<Node> tests = testsAround(removal);
            return removal.equals(first)
                    || (calls(removal, "clear")
                            && !tests.isEmpty()
                            && tests.stream().noneMatch(this::mentionsField));
        }

        private boolean isInALoop(Node node) {
            return node.upTo(entry).stream().anyMatch(outer -> LOOPS.contains(outer.kind()));
        }

        /** Whether a row is emitted only if it is not in the set, and then goes into it. */
        private boolean dropsRepeats(Node use, List<Node> additions) {
            Node outer = use.parent().parent().parent();
            boolean drops =
                    outer.kind() == Tree.Kind.LOGICAL_COMPLEMENT
                            ? outer.parent().kind() == Tree.Kind.IF
                                    && Emission.collects(outer.parent().children().get(1))
                            : outer.kind() == Tree.Kind.IF && Emission.endsTheCall(outer);
            return drops && additions.stream().anyMatch(Emission::accompanies);
        }

        /** Whether the one row that a call can emit depends on the field, before it is set. */
        private boolean holdsThePreviousRow(List<Node> body) {
            List<Node> writes =
                    uses.stream()
                            .filter(use -> use.assignedValue() != null)
                            .collect(Collectors.toList());
            if (writes.size() != 1
                    || body.stream().filter(FunctionBodies::isCollect).count() != 1) {
                return false;
            }
            Node write = writes.get(0);
            boolean always =
                    write.statement().parent().equals(body.get(0))
                            && body.stream().noneMatch(node -> node.kind() == Tree.Kind.RETURN);
            return (always || Emission.accompanies(write))
                    && body.stream()
                            .anyMatch(
                                    use ->
                                            use.refersTo(field)
                                                    && use.precedes(write)
                                                    && Emission.dependsOn(code, use));
        }

        /** The conditions of the {@code if} statements in whose branches the node stands. */
        private List<Node> testsAround(Node node) {
            return node.upTo(entry).stream()
                    .filter(outer -> outer.kind() == Tree.Kind.IF)
                    .map(outer -> outer.children().get(0))
                    .filter(test -> !test.descendants().contains(node))
                    .collect(Collectors.toCollection(ArrayList::new));
        }

        private boolean mentionsField(Node expression) {
            return expression.descendants().stream().anyMatch(this::isField);
        }

        private static boolean calls(Node object, String methods) {
            Node call = object.callOnIt();
            return call != null && call.callName().matches(methods);
        }
    }
}
