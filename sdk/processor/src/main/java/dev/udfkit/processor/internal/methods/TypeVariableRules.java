package dev.udfkit.processor.internal.methods;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import dev.udfkit.processor.internal.types.Mapping;
import dev.udfkit.processor.internal.types.Root;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Every call must be able to give each type variable of a method a SQL type. */
final class TypeVariableRules {
    private TypeVariableRules() {}

    static void check(SqlMethod overload, Mirrors mirrors, List<Problem> problems) {
        ExecutableElement method = overload.method().element();
        Set<String> inResult = new HashSet<>();
        Set<String> inRequired = new HashSet<>();
        Set<String> inAny = new HashSet<>();
        addVariables(overload.result(), inResult);
        for (Parameter parameter : overload.parameters()) {
            addVariables(parameter.mapping(), inAny);
            if (!parameter.isOptional()) {
                addVariables(parameter.mapping(), inRequired);
            }
        }
        for (TypeParameterElement variable : method.getTypeParameters()) {
            String name = variable.getSimpleName().toString();
            if (inResult.contains(name) && !inRequired.contains(name)) {
                problems.add(
                        FindingKind.NO_SQL_TYPE.at(
                                method,
                                "The result uses "
                                        + name
                                        + ", but no required parameter does, so a call cannot tell its SQL type.",
                                "Use "
                                        + name
                                        + " in a required parameter, or return a concrete type."));
            }
            for (TypeMirror bound : variable.getBounds()) {
                if (inAny.contains(name) && !admitsSqlValues(bound, name, mirrors)) {
                    problems.add(
                            FindingKind.NO_SQL_TYPE.at(
                                    method,
                                    name
                                            + " extends "
                                            + Mirrors.describe(bound)
                                            + ", which no SQL type is known to satisfy.",
                                    "Use that type in place of "
                                            + name
                                            + ", or a bound such as Comparable<"
                                            + name
                                            + "> or Number."));
                }
            }
        }
    }

    private static void addVariables(Mapping mapping, Set<String> names) {
        if (mapping.shape() == Mapping.Shape.VARIABLE) {
            names.add(Mirrors.describe(mapping.javaType()));
        }
        for (Mapping part : mapping.parts()) {
            addVariables(part, names);
        }
    }

    /** A call is held to the class of a bound, and not to its type arguments. */
    private static boolean admitsSqlValues(TypeMirror bound, String variable, Mirrors mirrors) {
        String name = mirrors.erase(bound);
        boolean isCheckable =
                Mirrors.argumentsOf(bound).isEmpty()
                        || Set.of(
                                        "Comparable<" + variable + ">",
                                        "Comparable<? super " + variable + ">")
                                .contains(Mirrors.describe(bound));
        return bound.getKind() == TypeKind.DECLARED
                && isCheckable
                && (name.equals(Names.OBJECT)
                        || Stream.of(Root.values())
                                .anyMatch(root -> mirrors.isSubclass(root.defaultClass(), name)));
    }
}
