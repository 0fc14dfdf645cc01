package dev.udfkit.processor.internal.bodies;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.Location;
import dev.udfkit.processor.internal.types.Call;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** A function together with the bodies of its methods. */
public final class FunctionCode {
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
                    "emitValue",
                    List.of("emit"),
                    "open",
                    List.of("setUp"));

    final FunctionClass function;
    final Inference inference;
    final AnalysedClass source;

    /** Whether subclasses may add to what the class does. */
    final boolean isBase;

    private final Map<String, List<ExecutableElement>> implementations = new HashMap<>();
    private @Nullable FieldUse accumulating;

    public FunctionCode(Inference inference, AnalysedClass source, boolean isBase) {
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
                all.addAll(implementations.computeIfAbsent(name, this::find));
            }
        }
        return all;
    }

    private List<ExecutableElement> find(String name) {
        List<ExecutableElement> methods = new ArrayList<>();
        for (ReflectedMethod method : function.methods(name)) {
            if (!methods.contains(method.element())) {
                methods.add(method.element());
            }
        }
        for (String hook :
                function.usesSdk() ? HOOKS.getOrDefault(name, List.of()) : List.<String>of()) {
            function.declaredMethods(hook).stream()
                    .filter(function::implementsHook)
                    .findFirst()
                    .ifPresent(methods::add);
        }
        methods.removeIf(method -> source.body(method).isEmpty());
        return methods;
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
        List<Call> calls = new ArrayList<>(inference.calls());
        if (method.getSimpleName().contentEquals("eval")) {
            calls.removeIf(call -> !call.method().element().equals(method));
        }
        for (Call call : calls) {
            if (!call.output().isSameAs(calls.get(0).output())) {
                return null;
            }
        }
        return calls.isEmpty() ? null : calls.get(0).output();
    }

    /** The instance fields that the function's own classes declare. */
    List<VariableElement> fields() {
        List<VariableElement> fields = new ArrayList<>();
        for (TypeElement type : function.classes()) {
            for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
                if (!field.getModifiers().contains(Modifier.STATIC)) {
                    fields.add(field);
                }
            }
        }
        return fields;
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
