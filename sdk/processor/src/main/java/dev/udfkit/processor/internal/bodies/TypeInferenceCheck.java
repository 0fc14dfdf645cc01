package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ReturnTree;
import dev.udfkit.processor.internal.checks.Syntax;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Root;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Where {@code getTypeInference} is one plain builder chain, a method must serve its types. */
public final class TypeInferenceCheck implements BodyCheck {
    private static final String DATA_TYPES = "org.apache.flink.table.api.DataTypes";
    private static final Map<String, Root> ALIASES =
            Map.of(
                    "STRING",
                    Root.CHAR,
                    "VARCHAR",
                    Root.CHAR,
                    "BYTES",
                    Root.BINARY,
                    "VARBINARY",
                    Root.BINARY);

    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        FunctionClass function = code.function;
        if (code.isBase
                || function.isSpecialized()
                || function.kind() == FlinkBase.PROCESS_TABLE
                || !function.infersOwnTypes()
                || function.mainMethods().isEmpty()) {
            return;
        }
        for (ExecutableElement method : code.implementations("getTypeInference")) {
            Map<String, Node> steps = builderSteps(code.source.body(method));
            Node typed = steps.get("typedArguments");
            if (typed != null
                    && !steps.containsKey("inputTypeStrategy")
                    && typed.arguments().stream()
                            .allMatch(argument -> code.classOf(argument).endsWith("DataType"))) {
                check(code, typed, steps.get("outputTypeStrategy"), reporter);
            }
        }
    }

    /** The calls in the chain that a one-statement body returns, by name. */
    private static Map<String, Node> builderSteps(List<Node> body) {
        Map<String, Node> steps = new HashMap<>();
        Node first = body.get(Math.min(1, body.size() - 1));
        if (first.tree() instanceof ReturnTree
                && ((ReturnTree) first.tree()).getExpression() != null) {
            for (Node call = first.child(((ReturnTree) first.tree()).getExpression());
                    call != null && call.calledClass().endsWith("TypeInference.Builder");
                    call = call.receiver()) {
                steps.putIfAbsent(call.callName(), call);
            }
        }
        return steps;
    }

    private static void check(
            FunctionBodies code, Node typed, @Nullable Node output, Reporter reporter) {
        FunctionClass function = code.function;
        List<@Nullable String> classes = new ArrayList<>();
        if (function.kind().firstArgument() == 1) {
            classes.add(null);
        }
        typed.arguments().forEach(argument -> classes.add(javaClassOf(code, argument)));
        String result = null;
        if (function.kind() == FlinkBase.SCALAR
                && output != null
                && output.arguments().get(0).callName().equals("explicit")
                && output.arguments().get(0).calledClass().endsWith(".TypeStrategies")) {
            result = javaClassOf(code, output.arguments().get(0).arguments().get(0));
        }
        for (ReflectedMethod method : function.mainMethods()) {
            if (method.accepts(classes, true)
                    && ReflectedMethod.isAssignable(
                            function.mirrors(),
                            result,
                            function.mirrors().erase(method.returnType()),
                            true)) {
                return;
            }
        }
        String wanted =
                (result == null ? "" : Names.simple(result) + " ")
                        + function.kind().mainMethod()
                        + classes.stream()
                                .map(name -> name == null ? "?" : Names.simple(name))
                                .collect(Collectors.joining(", ", "(", ")"));
        reporter.report(
                FindingKind.TYPE_INFERENCE_MISMATCH.at(
                        code.at(typed),
                        "These types call for "
                                + wanted
                                + ", which the class lacks. Flink rejects every query that calls the function.",
                        "Change the types, or add that method."));
    }

    /** The class of a {@code DataType} that is spelt out with {@code DataTypes}, or null. */
    private static @Nullable String javaClassOf(FunctionBodies code, Node type) {
        String name = type.callName();
        Node receiver = type.receiver();
        if (receiver != null && (name.equals("notNull") || name.equals("nullable"))) {
            return javaClassOf(code, receiver);
        }
        if (name.equals("bridgedTo")
                && type.arguments().size() == 1
                && Syntax.lastName(type.arguments().get(0).tree()).equals("class")) {
            return code.classOf(Objects.requireNonNull(type.arguments().get(0).receiver()));
        }
        if (type.calledClass().equals(DATA_TYPES)) {
            for (Root root : EnumSet.range(Root.CHAR, Root.TIMESTAMP_LTZ)) {
                if (root.name().equals(name) || root == ALIASES.get(name)) {
                    return root.defaultClass();
                }
            }
        }
        return null;
    }
}
