package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.TryTree;
import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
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
public final class ThreadSafetyCheck {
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

    private final AnalysedClass source;
    private final List<ExecutableElement> entries;

    /** The classes of which each subtask has an instance of its own, the function's first. */
    private final List<TypeElement> classes;

    private final Function<TypeMirror, String> classOf;

    private ThreadSafetyCheck(
            AnalysedClass source,
            List<ExecutableElement> entries,
            List<TypeElement> classes,
            Function<TypeMirror, String> classOf) {
        this.source = source;
        this.entries = entries;
        this.classes = classes;
        this.classOf = classOf;
    }

    public static void checkClass(FunctionBodies code, Reporter reporter) {
        if (!code.source.staticObjects().isEmpty()) {
            new ThreadSafetyCheck(
                            code.source,
                            code.implementations(CALLED_FOR_ROWS),
                            code.function.classes(),
                            code.function::classOf)
                    .check(reporter);
        }
    }

    /** Checks the methods with {@code @SqlFunction} of one class. */
    public static void checkMethods(
            List<FunctionMethod> methods,
            AnalysedClass source,
            Mirrors mirrors,
            Reporter reporter) {
        new ThreadSafetyCheck(
                        source,
                        methods.stream().map(FunctionMethod::element).collect(Collectors.toList()),
                        List.of(methods.get(0).owner()),
                        mirrors::erase)
                .check(reporter);
    }

    private void check(Reporter reporter) {
        for (Element field : source.staticObjects()) {
            String held = classHeldBy(field);
            NotThreadSafe kind = NotThreadSafe.of(held);
            Node use = kind == null ? null : firstUnguardedChange(field, kind);
            if (kind != null && use != null) {
                reporter.report(
                        FindingKind.NOT_THREAD_SAFE.at(
                                use.locatedIn(classes.get(0)),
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
    private String classHeldBy(Element field) {
        String held = classOf.apply(field.asType());
        for (Node mention : source.mentions(field)) {
            Node value = mention.assignedValue();
            TypeMirror type = value == null ? null : value.type();
            if (type != null && type.getKind() == TypeKind.DECLARED) {
                TypeElement assigned = Mirrors.elementOf(type);
                held = classOf.apply(addsNoLock(assigned) ? assigned.getSuperclass() : type);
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

    private @Nullable Node firstUnguardedChange(Element field, NotThreadSafe kind) {
        List<Element> methods = new ArrayList<>(entries);
        Set<Element> known = new HashSet<>(methods);
        for (int i = 0; i < methods.size(); i++) {
            Element method = methods.get(i);
            for (Node node : takesLock(method) ? List.<Node>of() : source.body(method)) {
                if (node.refersTo(field)
                        && kind.isChangedBy(methodCalledOn(node))
                        && !mayBeGuarded(node, method)) {
                    return node;
                }
                Element callee =
                        !node.callName().isEmpty() || node.tree() instanceof MemberReferenceTree
                                ? node.element()
                                : null;
                if (callee instanceof ExecutableElement
                        && !mayBeGuarded(node, method)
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
    private boolean takesLock(Element method) {
        if (method.getModifiers().contains(Modifier.SYNCHRONIZED)
                && (method.getModifiers().contains(Modifier.STATIC)
                        || !belongsToFunction(method))) {
            return true;
        }
        return source.body(method).stream()
                .anyMatch(
                        node ->
                                !node.callName().isEmpty()
                                        && node.callName()
                                                .matches(
                                                        "lock.*|.*Lock|acquire.*|tryAcquire|compareAndSet|getAndSet"));
    }

    private boolean belongsToFunction(Element method) {
        return classes.contains(Mirrors.ownerOf(method));
    }

    private boolean mayBeGuarded(Node node, Element method) {
        for (Node outer : node.upTo(method)) {
            switch (outer.kind()) {
                case SYNCHRONIZED:
                    if (!outer.children().get(0).isThis() || !belongsToFunction(method)) {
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
