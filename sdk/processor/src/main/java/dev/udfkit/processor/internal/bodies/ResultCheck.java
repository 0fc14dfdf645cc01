package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.SqlType;
import dev.udfkit.processor.internal.types.TypeFit;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** What a function returns or collects must be a value of the type that it declares. */
public final class ResultCheck implements BodyCheck {
    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        if (code.inference.calls().isEmpty() || code.function.isSpecialized()) {
            return;
        }
        FlinkBase kind = code.function.kind();
        boolean returns = kind == FlinkBase.SCALAR || kind == FlinkBase.AGGREGATE;
        List<ExecutableElement> entries =
                kind.isAggregating() ? code.emitters() : code.implementations("eval", "onTimer");
        for (ExecutableElement method : returns ? entries : code.source.reachableFrom(entries)) {
            SqlType output = code.outputOf(method);
            if (output == null) {
                continue;
            }
            TypeMirror promised = promisedType(code.function, method);
            // A declaration that does not fit has its own finding, and Java converts primitives.
            if (promised != null
                    && (promised.getKind().isPrimitive()
                            || TypeFit.mismatch(
                                            output,
                                            promised,
                                            code.function.scope(),
                                            code.function.mirrors())
                                    != null)) {
                continue;
            }
            for (Node node :
                    code.source.body(
                            method, returns ? Tree.Kind.RETURN : Tree.Kind.METHOD_INVOCATION)) {
                Node value = returns ? returned(node, method) : emitted(kind, node, method);
                if (value != null) {
                    new ValueMatcher(code, reporter)
                            .match(
                                    value,
                                    output,
                                    "the result",
                                    promised == null
                                            || !Names.isImmutable(code.function.classOf(promised)));
                }
            }
        }
    }

    /** The Java type that the compiler holds the method's results to, or null if it is raw. */
    private static @Nullable TypeMirror promisedType(
            FunctionClass function, ExecutableElement method) {
        switch (function.kind()) {
            case SCALAR:
            case AGGREGATE:
                return method.getReturnType();
            case ASYNC_SCALAR:
                return typeArgumentOf(method, 0);
            case TABLE_AGGREGATE:
                return typeArgumentOf(method, 1);
            default:
                return function.outputType();
        }
    }

    private static @Nullable TypeMirror typeArgumentOf(ExecutableElement method, int parameter) {
        List<? extends TypeMirror> arguments =
                parameter < method.getParameters().size()
                        ? Mirrors.argumentsOf(method.getParameters().get(parameter).asType())
                        : List.of();
        return arguments.isEmpty() ? null : arguments.get(0);
    }

    private static @Nullable Node returned(Node node, ExecutableElement method) {
        Tree value = ((ReturnTree) node.tree()).getExpression();
        return value != null && method.equals(node.scope().element()) ? node.child(value) : null;
    }

    private static @Nullable Node emitted(FlinkBase kind, Node node, ExecutableElement method) {
        String name = node.callName();
        boolean emits;
        if (kind == FlinkBase.TABLE_AGGREGATE) {
            emits =
                    (name.equals("collect") || name.equals("retract"))
                            && method.getSimpleName().toString().startsWith("emit")
                            && isCalledOn(node, method, 1);
        } else if (kind == FlinkBase.ASYNC_SCALAR) {
            emits =
                    name.equals("complete")
                            && method.getSimpleName().contentEquals("eval")
                            && isCalledOn(node, method, 0);
        } else {
            emits = FunctionBodies.isCollect(node);
        }
        return emits && node.arguments().size() == 1 ? node.arguments().get(0) : null;
    }

    private static boolean isCalledOn(Node call, ExecutableElement method, int parameter) {
        Node receiver = call.receiver();
        return receiver != null
                && parameter < method.getParameters().size()
                && receiver.refersTo(method.getParameters().get(parameter));
    }
}
