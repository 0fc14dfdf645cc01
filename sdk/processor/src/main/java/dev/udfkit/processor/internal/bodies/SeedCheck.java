package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.Tree;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * A maximum must start below every argument, and a minimum above. Only a seed that is the limit of
 * some type is judged: any other number, such as 0, may be a floor that the author wants.
 */
public final class SeedCheck implements BodyCheck {
    private static final Map<String, Double> LARGEST =
            Map.of(
                    "byte", (double) Byte.MAX_VALUE,
                    "short", (double) Short.MAX_VALUE,
                    "int", (double) Integer.MAX_VALUE,
                    "long", (double) Long.MAX_VALUE,
                    "float", (double) Float.MAX_VALUE,
                    "double", Double.MAX_VALUE);
    private static final Set<Double> LIMITS_OF_FLOATING_POINT =
            Set.of(
                    Double.MIN_VALUE,
                    Double.MIN_NORMAL,
                    (double) Float.MIN_VALUE,
                    (double) Float.MIN_NORMAL,
                    Double.POSITIVE_INFINITY);

    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        if (!code.function.kind().isAggregating() || code.accumulating().escapes) {
            return;
        }
        for (Map.Entry<Element, Node> write : code.accumulating().written.entrySet()) {
            Node access = write.getValue();
            List<Node> passed = access.arguments();
            Node value = passed.isEmpty() ? access.assignedValue() : passed.get(0);
            if (value != null && extremeKept(code, write.getKey(), value) != null) {
                check(code, write.getKey(), reporter);
            }
        }
    }

    private static void check(FunctionBodies code, Element field, Reporter reporter) {
        Set<ExecutableElement> accumulating =
                code.source.reachableFrom(code.implementations("accumulate"));
        List<Extreme> extremes = new ArrayList<>();
        for (Node value : valuesWritten(code, field, accumulating)) {
            Extreme extreme = extremeKept(code, field, value);
            if (extreme == null
                    || (!extremes.isEmpty() && extremes.get(0).isMaximum != extreme.isMaximum)) {
                return;
            }
            extremes.add(extreme);
        }
        Set<ExecutableElement> creating = creating(code);
        List<Node> seeds = seedsOf(code, field, creating);
        if (seeds.isEmpty() || !decidesResult(code, field)) {
            return;
        }
        for (NumericArgument argument : argumentsOf(code)) {
            for (Extreme extreme : extremes) {
                if (argument.reachesUnlimited(extreme.candidate)
                        && seeds.stream().allMatch(seed -> beats(code, seed, extreme, argument))) {
                    report(code, seeds.get(0), extreme, field, reporter);
                    return;
                }
            }
        }
    }

    private static @Nullable Extreme extremeKept(FunctionBodies code, Element field, Node value) {
        return Extreme.keptBy(value, node -> field.equals(fieldOf(code, node)));
    }

    private static void report(
            FunctionBodies code, Node seed, Extreme extreme, Element field, Reporter reporter) {
        String box = Names.simple(Names.boxed(code.classOf(extreme.candidate)));
        boolean floats = box.equals("Double") || box.equals("Float");
        String lowest = floats ? ".NEGATIVE_INFINITY" : ".MIN_VALUE";
        String highest = floats ? ".POSITIVE_INFINITY" : ".MAX_VALUE";
        Double value = limitOf(code, seed);
        reporter.report(
                FindingKind.WRONG_SEED.at(
                        code.at(seed),
                        "The "
                                + (extreme.isMaximum ? "maximum '" : "minimum '")
                                + field.getSimpleName()
                                + "' starts at "
                                + seed.tree()
                                + (value != null && value > 0 && value < 1
                                        ? ", which is above zero"
                                        : "")
                                + ". A group whose values are all "
                                + (extreme.isMaximum ? "lower" : "higher")
                                + " silently gets a wrong result.",
                        "Start at "
                                + box
                                + (extreme.isMaximum ? lowest : highest)
                                + ", or at null and take the first value as it is."));
    }

    private static boolean decidesResult(FunctionBodies code, Element field) {
        FieldUse emitting = FieldUse.ofAccumulator(code, code.emitters());
        return (emitting.escapes || emitting.read.contains(field))
                && !emitting.written.containsKey(field);
    }

    private static List<NumericArgument> argumentsOf(FunctionBodies code) {
        List<NumericArgument> arguments = new ArrayList<>();
        for (ExecutableElement method : code.implementations("accumulate")) {
            for (VariableElement parameter : method.getParameters()) {
                String type = Names.boxed(code.function.classOf(parameter.asType()));
                if (code.function.mirrors().isSubclass(type, "java.lang.Number")) {
                    arguments.add(new NumericArgument(code, parameter));
                }
            }
        }
        return arguments;
    }

    /** Whether the seed wins against some values of the argument. */
    private static boolean beats(
            FunctionBodies code, Node seed, Extreme extreme, NumericArgument argument) {
        Double value = limitOf(code, seed);
        Double largest = LARGEST.get(argument.type);
        return value != null
                && largest != null
                && (extreme.isMaximum ? value > -largest : value < largest);
    }

    /** The value of a named constant that is the limit of a type, or of its negation. */
    private static @Nullable Double limitOf(FunctionBodies code, Node seed) {
        if (seed.kind() == Tree.Kind.UNARY_MINUS) {
            Double negated = limitOf(code, seed.children().get(0));
            return negated == null ? null : Double.valueOf(-negated);
        }
        if (seed.kind() == Tree.Kind.TYPE_CAST
                || (seed.callName().equals("valueOf")
                        && seed.calledClass().startsWith("java.lang."))) {
            Double inner = limitOf(code, seed.children().get(1));
            double largest = LARGEST.getOrDefault(Names.unboxed(code.classOf(seed)), 0.0);
            return inner != null && Math.abs(inner) <= largest + 1 ? inner : null;
        }
        Element constant = seed.isName() ? seed.element() : null;
        Object value =
                constant instanceof VariableElement
                        ? ((VariableElement) constant).getConstantValue()
                        : null;
        if (!(value instanceof Number)) {
            return null;
        }
        double number = ((Number) value).doubleValue();
        return LIMITS_OF_FLOATING_POINT.contains(Math.abs(number))
                        || LARGEST.containsValue(Math.abs(number))
                        || LARGEST.containsValue(-number - 1)
                ? Double.valueOf(number)
                : null;
    }

    /** The code that makes an accumulator. Flink itself never calls {@code resetAccumulator}. */
    private static Set<ExecutableElement> creating(FunctionBodies code) {
        List<ExecutableElement> entries = code.implementations("createAccumulator");
        for (ExecutableElement method : code.source.reachableFrom(entries)) {
            for (Node creation : code.source.body(method, Tree.Kind.NEW_CLASS)) {
                if (creation.element() instanceof ExecutableElement) {
                    entries.add((ExecutableElement) creation.element());
                }
            }
        }
        return code.source.reachableFrom(entries);
    }

    /** What that code writes to the field, or else the field's initializer. */
    private static List<Node> seedsOf(
            FunctionBodies code, Element field, Set<ExecutableElement> creating) {
        List<Node> seeds = new ArrayList<>();
        for (Node value : valuesWritten(code, field, creating)) {
            seeds.addAll(passedFor(code, value, creating));
        }
        if (!seeds.isEmpty()) {
            return seeds;
        }
        String owner = Mirrors.nameOf(Mirrors.ownerOf(field));
        if (owner.startsWith("org.apache.flink.api.java.tuple.Tuple")) {
            int position = Integer.parseInt(field.getSimpleName().toString().substring(1));
            for (ExecutableElement method : creating) {
                for (Node node : code.source.body(method)) {
                    if (node.arguments().size() > position && node.calledClass().equals(owner)) {
                        seeds.add(node.arguments().get(position));
                    }
                }
            }
        } else if (creating.stream().anyMatch(method -> isConstructorOf(method, field))) {
            for (Node mention : code.source.mentions(field)) {
                Node value = mention.assignedValue();
                if (value != null && mention.scope().kind() == Tree.Kind.CLASS) {
                    seeds.add(value);
                }
            }
        }
        return seeds;
    }

    private static boolean isConstructorOf(Element method, Element field) {
        return method.getKind() == ElementKind.CONSTRUCTOR
                && !field.getModifiers().contains(Modifier.STATIC)
                && Mirrors.ownerOf(method).equals(Mirrors.ownerOf(field));
    }

    /** The arguments that the callers pass if the value is a parameter, or else the value. */
    private static List<Node> passedFor(
            FunctionBodies code, Node value, Set<ExecutableElement> callers) {
        Element method = value.scope().element();
        int position =
                method instanceof ExecutableElement && value.isName()
                        ? ((ExecutableElement) method).getParameters().indexOf(value.element())
                        : -1;
        if (method == null || position < 0) {
            return List.of(value);
        }
        List<Node> passed = new ArrayList<>();
        for (Node mention : code.source.mentions(method)) {
            Node call = mention.isName() ? mention.parent() : mention;
            if (callers.contains(call.scope().element()) && call.arguments().size() > position) {
                passed.add(call.arguments().get(position));
            }
        }
        return passed.isEmpty() ? List.of(value) : passed;
    }

    /** What the methods assign or pass to a setter. For {@code +=} it is the whole expression. */
    private static List<Node> valuesWritten(
            FunctionBodies code, Element field, Set<ExecutableElement> methods) {
        List<Node> values = new ArrayList<>();
        for (ExecutableElement method : methods) {
            List<Node> body = code.source.body(method);
            if (field.equals(FieldUse.propertyOf(method, body))) {
                continue;
            }
            for (Node node : body) {
                if (field.equals(fieldOf(code, node))) {
                    Node assigned = node.assignedValue();
                    values.addAll(assigned != null ? List.of(assigned) : node.arguments());
                    if (node.isUpdated()) {
                        values.add(node.parent());
                    }
                }
            }
        }
        return values;
    }

    /** What a name refers to, or the field of a getter or setter that the node calls. */
    private static @Nullable Element fieldOf(FunctionBodies code, Node node) {
        if (node.isName()) {
            return node.element();
        }
        Element method = node.callName().isEmpty() ? null : node.element();
        return method instanceof ExecutableElement
                ? FieldUse.propertyOf((ExecutableElement) method, code.source.body(method))
                : null;
    }
}
