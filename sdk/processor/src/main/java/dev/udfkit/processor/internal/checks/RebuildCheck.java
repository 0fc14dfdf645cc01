package dev.udfkit.processor.internal.checks;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.Root;
import dev.udfkit.processor.internal.types.SqlType;
import dev.udfkit.processor.internal.types.Structure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * Flink takes an accumulator apart and rebuilds it between rows, which must give it back intact.
 */
public final class RebuildCheck implements Check {
    private static final Set<String> ORDERED_MAPS =
            Set.of("TreeMap", "LinkedHashMap", "ConcurrentSkipListMap");
    private static final Set<String> ITERATIONS =
            Set.of("keySet", "entrySet", "values", "forEach", "toString");

    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        if (inference.calls().isEmpty()) {
            return;
        }
        for (SqlType state : inference.calls().get(0).state()) {
            String javaClass = state.javaClass();
            TypeElement type =
                    state.root() == Root.STRUCTURED && javaClass != null
                            ? function.mirrors().find(javaClass)
                            : null;
            if (type != null && function.sources().contains(type)) {
                Structure structure = inference.structureOf(type);
                checkConstructors(function, state, structure, reporter);
                for (int i = 0; i < state.children().size(); i++) {
                    if (state.children().get(i).root() == Root.MAP) {
                        checkOrder(function, structure.fields().get(i), reporter);
                    }
                }
            } else if (state.root() == Root.MAP) {
                checkOrderOfAccumulator(function, reporter);
            }
        }
    }

    /** Flink prefers any constructor that fits the fields by type, whatever it does with them. */
    private static void checkConstructors(
            FunctionClass function, SqlType state, Structure structure, Reporter reporter) {
        List<@Nullable String> classes = new ArrayList<>();
        for (SqlType field : state.children()) {
            classes.add(field.javaClass());
        }
        for (ExecutableElement constructor : structure.constructors()) {
            if (constructor.getParameters().size() != classes.size()
                    || constructor.isVarArgs()
                    || !new ReflectedMethod(function.mirrors(), constructor, null)
                            .accepts(classes, true)) {
                continue;
            }
            List<String> parameters =
                    constructor.getParameters().stream()
                            .map(parameter -> parameter.getSimpleName().toString())
                            .collect(Collectors.toList());
            Map<String, String> received = new LinkedHashMap<>();
            for (AssignmentTree assignment :
                    Syntax.find(function.sources(), constructor, AssignmentTree.class)) {
                String field = Syntax.lastName(assignment.getVariable());
                int position =
                        assignment.getExpression() instanceof IdentifierTree
                                ? parameters.indexOf(Syntax.lastName(assignment.getExpression()))
                                : -1;
                if (position >= 0 && state.fieldNames().contains(field)) {
                    received.put(field, state.fieldNames().get(position));
                }
            }
            received.entrySet().stream()
                    .filter(entry -> !entry.getKey().equals(entry.getValue()))
                    .findFirst()
                    .ifPresent(
                            swap ->
                                    reporter.report(
                                            FindingKind.SWAPPED_FIELDS.at(
                                                    constructor,
                                                    "Flink rebuilds "
                                                            + state
                                                            + " by calling this constructor with ("
                                                            + String.join(", ", state.fieldNames())
                                                            + "), so '"
                                                            + swap.getKey()
                                                            + "' silently gets the value of '"
                                                            + swap.getValue()
                                                            + "'.",
                                                    "Name each parameter after the field that it is assigned to.")));
        }
    }

    private static void checkOrder(
            FunctionClass function, VariableElement field, Reporter reporter) {
        String name = field.getSimpleName().toString();
        List<Tree> values =
                new ArrayList<>(Syntax.find(function.sources(), field, NewClassTree.class));
        boolean iterated = false;
        for (Element type : List.of(Mirrors.ownerOf(field), function.element())) {
            for (AssignmentTree assignment :
                    Syntax.find(function.sources(), type, AssignmentTree.class)) {
                if (Syntax.lastName(assignment.getVariable()).equals(name)) {
                    values.add(assignment.getExpression());
                }
            }
            iterated |= isIterated(function, type, name);
        }
        if (iterated) {
            reportOrder(field, values, reporter);
        }
    }

    private static void checkOrderOfAccumulator(FunctionClass function, Reporter reporter) {
        for (ExecutableElement reader : function.declaredMethods("getValue")) {
            if (reader.getParameters().size() == 1
                    && isIterated(
                            function,
                            reader,
                            reader.getParameters().get(0).getSimpleName().toString())) {
                for (ExecutableElement creator : function.declaredMethods("createAccumulator")) {
                    reportOrder(
                            creator,
                            Syntax.find(function.sources(), creator, NewClassTree.class),
                            reporter);
                }
            }
        }
    }

    private static boolean isIterated(FunctionClass function, Element where, String variable) {
        return Syntax.find(function.sources(), where, MemberSelectTree.class).stream()
                .anyMatch(
                        select ->
                                ITERATIONS.contains(Syntax.lastName(select))
                                        && Syntax.lastName(select.getExpression())
                                                .equals(variable));
    }

    private static void reportOrder(Element where, List<? extends Tree> values, Reporter reporter) {
        values.stream()
                .map(Syntax::lastName)
                .filter(ORDERED_MAPS::contains)
                .findFirst()
                .ifPresent(
                        map ->
                                reporter.report(
                                        FindingKind.LOST_ORDER.at(
                                                where,
                                                "This "
                                                        + map
                                                        + " comes back from state as a HashMap, so its order is silently lost.",
                                                "Use a HashMap and sort when reading, or keep the class with @DataTypeHint(value = \"RAW\", bridgedTo = "
                                                        + map
                                                        + ".class).")));
    }
}
