package dev.udfkit.processor.internal.methods;

import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.KnownTypes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The annotated methods of one name in one class, which together make a function. */
public final class MethodFunction {
    private final List<FunctionMethod> methods;
    private final Mirrors mirrors;
    private final List<SqlMethod> overloads = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private Instantiation instantiation = Instantiation.NONE;

    private MethodFunction(List<FunctionMethod> methods, Mirrors mirrors) {
        this.methods = methods;
        this.mirrors = mirrors;
    }

    /** The annotated methods of a class, with one list for each function. */
    public static Collection<List<FunctionMethod>> groupsIn(TypeElement type) {
        Map<String, List<FunctionMethod>> byName = new LinkedHashMap<>();
        for (FunctionMethod method : FunctionMethod.in(type)) {
            byName.computeIfAbsent(method.javaName(), name -> new ArrayList<>()).add(method);
        }
        return byName.values();
    }

    public static MethodFunction read(
            List<FunctionMethod> methods, Mirrors mirrors, Sources sources, KnownTypes known) {
        MethodFunction function = new MethodFunction(methods, mirrors);
        for (FunctionMethod method : methods) {
            SqlMethod overload =
                    new OverloadReader(method, mirrors, sources, known, function.problems).read();
            if (overload != null) {
                function.add(overload);
            }
        }
        function.checkHintsCanApply();
        return function;
    }

    private void add(SqlMethod overload) {
        if (!overload.method().isStatic()) {
            instantiation = Instantiation.of(overload.method(), mirrors, problems);
        }
        String difference = overloads.isEmpty() ? null : differenceOf(overload, overloads.get(0));
        if (difference != null) {
            problems.add(
                    FindingKind.OVERLOAD_MISMATCH.at(
                            overload.method().element(),
                            "The overloads of "
                                    + overload.method()
                                    + " make one function, but differ in "
                                    + difference
                                    + ".",
                            "Make them agree, or give this method another name in Java."));
        }
        for (SqlMethod earlier : overloads) {
            checkDistinct(overload, earlier);
        }
        overloads.add(overload);
    }

    private static @Nullable String differenceOf(SqlMethod overload, SqlMethod other) {
        FunctionMethod first = overload.method();
        FunctionMethod second = other.method();
        if (!first.sqlName().equals(second.sqlName())) {
            return "their names in SQL";
        }
        if (overload.kind() != other.kind()) {
            return "whether they give a table or are async";
        }
        if (first.onError() != second.onError()) {
            return "onError";
        }
        return first.isDeterministic() != second.isDeterministic() ? "deterministic" : null;
    }

    /** Flink chooses a signature by SQL types, and then an {@code eval} by Java classes. */
    private void checkDistinct(SqlMethod overload, SqlMethod earlier) {
        for (List<Parameter> call : overload.calls()) {
            for (List<Parameter> other : earlier.calls()) {
                if (overlap(call, other)) {
                    problems.add(
                            FindingKind.AMBIGUOUS_OVERLOADS.at(
                                    overload.method().element(),
                                    "Flink could not tell a call of this method with "
                                            + call.size()
                                            + " arguments from one of "
                                            + earlier.method().element()
                                            + ", since it passes both in the same classes. Every record is a Row there, and every List an array.",
                                    "Remove one of the two, or give it another name."));
                    return;
                }
            }
        }
    }

    private boolean overlap(List<Parameter> first, List<Parameter> second) {
        boolean overlap = first.size() == second.size();
        for (int i = 0; overlap && i < first.size(); i++) {
            String one = first.get(i).mapping().flinkClass(mirrors);
            String other = second.get(i).mapping().flinkClass(mirrors);
            boolean isGeneric =
                    first.get(i).mapping().isGeneric() || second.get(i).mapping().isGeneric();
            overlap =
                    mirrors.isSubclass(one, other)
                            || mirrors.isSubclass(other, one)
                            || (isGeneric && !mirrors.areDisjoint(one, other));
        }
        return overlap;
    }

    private void checkHintsCanApply() {
        for (SqlMethod overload : isGeneric() ? overloads : List.<SqlMethod>of()) {
            if (overload.result().needsOwnHint()
                    || overload.parameters().stream()
                            .anyMatch(parameter -> parameter.mapping().needsOwnHint())) {
                problems.add(
                        FindingKind.INVALID_HINT.at(
                                overload.method().element(),
                                overload.method()
                                        + " has type variables, and so cannot also have a RAW type, an input group or a bridged class.",
                                "Use a type variable or the default class of the SQL type in its place."));
            }
        }
    }

    /** The errors and the warnings. With an error, nothing else here may be used. */
    public List<Problem> problems() {
        return problems;
    }

    public boolean isValid() {
        return !Inference.hasError(problems);
    }

    /** One of the methods, for what they all agree on. */
    public FunctionMethod method() {
        return methods.get(0);
    }

    public List<SqlMethod> overloads() {
        return overloads;
    }

    public FlinkBase kind() {
        return overloads.get(0).kind();
    }

    public Instantiation instantiation() {
        return instantiation;
    }

    public boolean isGeneric() {
        for (SqlMethod overload : overloads) {
            if (overload.isGeneric()) {
                return true;
            }
        }
        return false;
    }
}
