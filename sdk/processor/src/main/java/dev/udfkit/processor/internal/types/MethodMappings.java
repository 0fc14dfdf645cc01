package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Combines the function hints that apply to a method with what the method itself declares. */
final class MethodMappings {
    private final FunctionClass function;
    private final ReflectedMethod method;
    private final List<Template> templates;
    private final HintReader reader;
    private final List<Problem> problems;
    private @Nullable SqlSignature declared;

    MethodMappings(
            FunctionClass function,
            ReflectedMethod method,
            List<Template> templates,
            HintReader reader,
            List<Problem> problems) {
        this.function = function;
        this.method = method;
        this.templates = templates;
        this.reader = reader;
        this.problems = problems;
    }

    /** The calls that the method offers, whether or not it can serve them. */
    List<Call> calls() {
        boolean stateful =
                function.kind().isAggregating() || function.kind() == FlinkBase.PROCESS_TABLE;
        if (templates.isEmpty()) {
            SqlType output = reader.output(method);
            return List.of(
                    new Call(
                            method,
                            declared(),
                            stateful ? reader.state(method) : List.of(),
                            output));
        }
        Map<SqlSignature, List<SqlType>> outputs = map(false);
        Map<SqlSignature, List<SqlType>> states = stateful ? map(true) : Map.of();
        List<Call> calls = new ArrayList<>();
        for (Map.Entry<SqlSignature, List<SqlType>> output : outputs.entrySet()) {
            SqlSignature signature = output.getKey();
            if (signature.hasOptionalArgument() && !function.mirrors().flink().isTwoOrLater()) {
                // Flink 1 looks for optional primitives by extracting the parameters, hints or not.
                declared();
            }
            if (!stateful || states.containsKey(signature)) {
                calls.add(
                        new Call(
                                method,
                                signature,
                                states.getOrDefault(signature, List.of()),
                                output.getValue().get(0)));
            }
        }
        return calls;
    }

    /** Maps each signature to its state or its output: that of a hint, or else the declared one. */
    private Map<SqlSignature, List<SqlType>> map(boolean toState) {
        List<SqlSignature> inputOnly = new ArrayList<>();
        List<SqlType> resultOnly = null;
        for (Template template : templates) {
            List<SqlType> result = toState ? template.state : template.output;
            if (result == null && template.signature != null) {
                inputOnly.add(template.signature);
            } else if (result != null && template.signature == null) {
                resultOnly = result;
            }
        }
        Map<SqlSignature, List<SqlType>> mappings = new LinkedHashMap<>();
        for (Template template : templates) {
            List<SqlType> result = toState ? template.state : template.output;
            if (result == null) {
                continue;
            }
            boolean conflict = resultOnly != null && differ(resultOnly, result);
            if (template.signature != null) {
                conflict |=
                        put(mappings, List.of(template.signature), result)
                                || put(mappings, inputOnly, result);
            }
            if (conflict) {
                problems.add(
                        FindingKind.INVALID_HINT.at(
                                template.location,
                                "The function hints that apply to "
                                        + method
                                        + " give the same arguments more than one result. Flink rejects every query that calls the function.",
                                "Give each hint both its input and its output. A hint on the class applies to every method."));
                return Map.of();
            }
        }
        if (resultOnly != null || mappings.isEmpty()) {
            List<SqlType> result = resultOnly;
            if (result == null) {
                result = toState ? reader.state(method) : List.of(reader.output(method));
            }
            put(mappings, inputOnly.isEmpty() ? List.of(declared()) : inputOnly, result);
        }
        return mappings;
    }

    private SqlSignature declared() {
        if (declared == null) {
            declared = reader.signature(method);
        }
        return declared;
    }

    /** Returns whether one of the signatures already had another result. */
    private static boolean put(
            Map<SqlSignature, List<SqlType>> mappings,
            List<SqlSignature> signatures,
            List<SqlType> result) {
        boolean conflict = false;
        for (SqlSignature signature : signatures) {
            List<SqlType> earlier = mappings.putIfAbsent(signature, result);
            conflict |= earlier != null && differ(earlier, result);
        }
        return conflict;
    }

    /** Whether the types are known to differ. */
    static boolean differ(List<SqlType> first, List<SqlType> second) {
        boolean different = first.size() != second.size();
        for (int i = 0; !different && i < first.size(); i++) {
            different =
                    first.get(i).isKnown()
                            && second.get(i).isKnown()
                            && !first.get(i).isSameAs(second.get(i));
        }
        return different;
    }
}
