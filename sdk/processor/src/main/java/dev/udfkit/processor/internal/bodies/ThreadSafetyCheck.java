package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.TryTree;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.Finding;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The subtasks of a TaskManager share static fields, and each runs on a thread of its own. */
public final class ThreadSafetyCheck implements BodyCheck {
    private static final String[] CALLED_FOR_ROWS = {
        "eval",
        "lookup",
        "asyncLookup",
        "onTimer",
        "accumulate",
        "retract",
        "merge",
        "getValue",
        "emitValue",
        "emitUpdateWithRetract"
    };

    @Override
    public void check(FunctionCode code, Reporter reporter) {
        for (Element field : code.source.staticObjects()) {
            String held = classHeldBy(code, field);
            NotThreadSafe kind = NotThreadSafe.of(held);
            Node use = kind == null ? null : firstUnguardedChange(code, field, kind);
            if (kind != null && use != null) {
                reporter.report(
                        Finding.NOT_THREAD_SAFE.at(
                                code.at(use),
                                "'"
                                        + field.getSimpleName()
                                        + "' is a static "
                                        + Names.simple(held)
                                        + ", which is not thread-safe. The subtasks of a TaskManager use it at the same time, and get wrong results or crash.",
                                kind.fix));
            }
        }
    }

    /** The class of what is assigned to the field, or the declared one if that cannot be seen. */
    private static String classHeldBy(FunctionCode code, Element field) {
        String held = code.function.classOf(field.asType());
        for (Node mention : code.source.mentions(field)) {
            Node value = mention.assignedValue();
            TypeMirror type = value == null ? null : value.type();
            if (type != null && type.getKind() == TypeKind.DECLARED) {
                TypeElement assigned = Mirrors.elementOf(type);
                held =
                        code.function.classOf(
                                addsNoLock(assigned) ? assigned.getSuperclass() : type);
                if (NotThreadSafe.of(held) == null) {
                    break;
                }
            }
        }
        return held;
    }

    /** An anonymous class that only fills itself, or bounds a {@code LinkedHashMap}. */
    private static boolean addsNoLock(TypeElement type) {
        return type.getNestingKind() == NestingKind.ANONYMOUS
                && ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                        .allMatch(
                                method ->
                                        method.getSimpleName().contentEquals("removeEldestEntry"));
    }

    private static @Nullable Node firstUnguardedChange(
            FunctionCode code, Element field, NotThreadSafe kind) {
        List<Element> methods = new ArrayList<>(code.implementations(CALLED_FOR_ROWS));
        Set<Element> known = new HashSet<>(methods);
        for (int i = 0; i < methods.size(); i++) {
            Element method = methods.get(i);
            for (Node node : takesLock(code, method) ? List.<Node>of() : code.source.body(method)) {
                if (node.refersTo(field)
                        && kind.isChangedBy(methodCalledOn(node))
                        && !mayBeGuarded(code, node, method)) {
                    return node;
                }
                Element callee =
                        !node.callName().isEmpty() || node.tree() instanceof MemberReferenceTree
                                ? node.element()
                                : null;
                if (callee instanceof ExecutableElement
                        && !mayBeGuarded(code, node, method)
                        && known.add(callee)) {
                    methods.add(callee);
                }
            }
        }
        return null;
    }

    private static String methodCalledOn(Node object) {
        if (object.parent().tree() instanceof MemberReferenceTree) {
            return ((MemberReferenceTree) object.parent().tree()).getName().toString();
        }
        Node call = object.callOnIt();
        return call == null ? "" : call.callName();
    }

    /** The function's own monitor is no guard, since each subtask has its own instance. */
    private static boolean takesLock(FunctionCode code, Element method) {
        if (method.getModifiers().contains(Modifier.SYNCHRONIZED)
                && (method.getModifiers().contains(Modifier.STATIC)
                        || !belongsToFunction(code, method))) {
            return true;
        }
        return code.source.body(method).stream()
                .anyMatch(
                        node ->
                                !node.callName().isEmpty()
                                        && node.callName()
                                                .matches(
                                                        "lock.*|.*Lock|acquire.*|tryAcquire|compareAndSet|getAndSet"));
    }

    private static boolean belongsToFunction(FunctionCode code, Element method) {
        return code.function.classes().contains(Mirrors.ownerOf(method));
    }

    private static boolean mayBeGuarded(FunctionCode code, Node node, Element method) {
        for (Node outer : node.upTo(method)) {
            switch (outer.kind()) {
                case SYNCHRONIZED:
                    if (!outer.children().get(0).isThis() || !belongsToFunction(code, method)) {
                        return true;
                    }
                    break;
                case TRY:
                    // Whatever its name, a lock is given back in one of these two ways.
                    TryTree attempt = (TryTree) outer.tree();
                    if (attempt.getFinallyBlock() != null || !attempt.getResources().isEmpty()) {
                        return true;
                    }
                    break;
                case LAMBDA_EXPRESSION:
                case MEMBER_REFERENCE:
                    if (!runsInPlace(outer.parent())) {
                        return true;
                    }
                    break;
                default:
                    if (outer.tree() instanceof ClassTree) {
                        return true;
                    }
            }
        }
        return false;
    }

    /** Whether a call is known to run the code that it is given without taking a lock. */
    private static boolean runsInPlace(Node call) {
        String owner = call.calledClass();
        return owner.startsWith("java.util.stream.")
                || owner.equals("java.util.Optional")
                || (call.callName().equals("supplyAsync") && call.arguments().size() == 1);
    }
}
