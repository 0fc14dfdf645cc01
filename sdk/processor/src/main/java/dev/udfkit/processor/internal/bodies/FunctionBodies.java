package dev.udfkit.processor.internal.bodies;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.types.Call;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A function together with the bodies of its methods. */
public final class FunctionBodies {
    private static final Map<String, List<String>> HOOKS =
            Map.of(
                    "eval",
                    List.of("apply", "parse"),
                    "accumulate",
                    List.of("add"),
                    "retract",
                    List.of("remove"),
                    "merge",
                    List.of("combine"),
                    "getValue",
                    List.of("getValue", "compute"),
                    "emitValue",
                    List.of("emit", "compute"),
                    "open",
                    List.of("setUp"));

    final FunctionClass function;
    final Inference inference;
    final AnalysedClass source;

    /** Whether subclasses may add to what the class does. */
    final boolean isBase;

    private final Map<String, List<ExecutableElement>> implementations = new HashMap<>();
    private @Nullable FieldUse accumulating;

    public FunctionBodies(Inference inference, AnalysedClass source, boolean isBase) {
        this.function = inference.function();
        this.inference = inference;
        this.source = source;
        this.isBase = isBase;
    }

    /** The visible bodies that run when Flink calls these methods: their own, or their hooks'. */
    List<ExecutableElement> implementations(String... names) {
        List<ExecutableElement> all = new ArrayList<>();
        for (String name : names) {
            if (function.declares(name)) {
                List<ExecutableElement> methods = implementations.get(name);
                if (methods == null) {
                    methods = find(name);
                    implementations.put(name, methods);
                }
                all.addAll(methods);
            }
        }
        return all;
    }

    private List<ExecutableElement> find(String name) {
        List<ExecutableElement> methods = new ArrayList<>();
        for (ReflectedMethod method : function.methods(name)) {
            addIfVisible(method.element(), methods);
        }
        for (String hook :
                function.usesSdk() ? HOOKS.getOrDefault(name, List.of()) : List.<String>of()) {
            for (ExecutableElement method : function.declaredMethods(hook)) {
                if (function.implementsHook(method)) {
                    addIfVisible(method, methods);
                    break;
                }
            }
        }
        return methods;
    }

    private void addIfVisible(ExecutableElement method, List<ExecutableElement> methods) {
        if (!methods.contains(method) && !source.body(method).isEmpty()) {
            methods.add(method);
        }
    }

    /** What {@code accumulate} does with the accumulator. */
    FieldUse accumulating() {
        if (accumulating == null) {
            accumulating = FieldUse.ofAccumulator(this, implementations("accumulate"));
        }
        return accumulating;
    }

    /** The methods that turn an accumulator into results. */
    List<ExecutableElement> emitters() {
        return implementations("getValue", "emitValue", "emitUpdateWithRetract");
    }

    /**
     * The type that all calls of a method give, or all calls at all if it is a helper or a hook.
     */
    @Nullable SqlType outputOf(ExecutableElement method) {
        SqlType output = null;
        for (Call call : inference.calls()) {
            if (call.method().element().equals(method)
                    || !method.getSimpleName().contentEquals("eval")) {
                if (output != null && !call.output().isSameAs(output)) {
                    return null;
                }
                output = call.output();
            }
        }
        return output;
    }

    /** Whether a node calls the function's own {@code collect}. */
    static boolean isCollect(Node node) {
        if (!node.callName().equals("collect")
                || !node.calledClass().startsWith(Names.FUNCTIONS)
                || !node.calledClass().endsWith("TableFunction")) {
            return false;
        }
        Node receiver = node.receiver();
        return receiver == null || receiver.isThis();
    }

    /** The class of an expression, or Object if it has none. */
    String classOf(Node expression) {
        TypeMirror type = expression.type();
        return type == null ? Names.OBJECT : function.classOf(type);
    }

    Location at(Node node) {
        return node.locatedIn(function.element());
    }
}
