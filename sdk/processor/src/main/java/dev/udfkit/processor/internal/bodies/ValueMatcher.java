package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.NewClassTree;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Argument;
import dev.udfkit.processor.internal.types.Root;
import dev.udfkit.processor.internal.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import org.jspecify.annotations.Nullable;

/** Matches an expression with a SQL type, down to the fields of rows that are built in sight. */
final class ValueMatcher {
    private static final String GENERIC_ROW = Names.DATA + "GenericRowData";

    private final FunctionBodies code;
    private final Reporter reporter;

    ValueMatcher(FunctionBodies code, Reporter reporter) {
        this.code = code;
        this.reporter = reporter;
    }

    /** Checks the value, and its class unless javac has already converted it to the right one. */
    void match(Node value, SqlType type, String role, boolean checkClass) {
        String expected = type.javaClass();
        String actual = code.classOf(value);
        if (expected == null || type.root() == Root.UNKNOWN) {
            return;
        }
        if (value.isNull()) {
            if (!type.isNullable() && (mayReceiveNull() || !value.isUnderNullCheck())) {
                reporter.report(
                        FindingKind.NULL_RESULT.at(
                                code.at(value),
                                "This is null, but "
                                        + role
                                        + " is "
                                        + type
                                        + ". Flink trusts the type, so IS NULL is silently false for it.",
                                "Remove NOT NULL from the type, or give a value."));
            }
        } else if (value.tree() instanceof ConditionalExpressionTree
                && !Names.isPrimitive(actual)) {
            ConditionalExpressionTree choice = (ConditionalExpressionTree) value.tree();
            match(value.child(choice.getTrueExpression()), type, role, checkClass);
            match(value.child(choice.getFalseExpression()), type, role, checkClass);
        } else if (checkClass && code.function.mirrors().areDisjoint(expected, actual)) {
            reporter.report(
                    FindingKind.VALUE_MISMATCH.at(
                            code.at(value),
                            "This is "
                                    + Names.simple(actual)
                                    + ", but "
                                    + role
                                    + " is "
                                    + type
                                    + ", which is "
                                    + Names.simple(expected)
                                    + " in Java. The running job fails with a ClassCastException.",
                            "Convert the value to "
                                    + Names.simple(expected)
                                    + ", or change the hint."));
        } else if (type.root() == Root.ROW) {
            matchRow(value, type);
        }
    }

    /** Whether a guard against null arguments can ever be taken. */
    private boolean mayReceiveNull() {
        return code.function.kind().isAggregating()
                || code.inference.calls().stream()
                        .flatMap(call -> call.signature().arguments().stream())
                        .map(Argument::type)
                        .anyMatch(type -> type == null || type.isNullable());
    }

    private void matchRow(Node value, SqlType type) {
        Element variable = value.tree() instanceof IdentifierTree ? value.element() : null;
        if (variable == null || variable.getKind() != ElementKind.LOCAL_VARIABLE) {
            matchCreation(value, type, true);
            return;
        }
        List<Node> creations = new ArrayList<>();
        List<Node> setters = new ArrayList<>();
        for (Node mention : code.source.mentions(variable)) {
            Node call = mention.callOnIt();
            if (mention.assignedValue() != null) {
                creations.add(mention.assignedValue());
            } else if (call != null && call.callName().equals("setField")) {
                setters.add(call);
            }
        }
        if (creations.size() == 1 && isRowClass(creations.get(0).calledClass())) {
            matchCreation(creations.get(0), type, setters.isEmpty());
            setters.forEach(setter -> matchSetter(setter, type));
        }
    }

    private static boolean isRowClass(String name) {
        return name.equals(Names.ROW) || name.equals(GENERIC_ROW);
    }

    private void matchCreation(Node creation, SqlType type, boolean fieldsAreFinal) {
        List<Node> arguments = creation.arguments();
        if (!isRowClass(creation.calledClass())) {
            return;
        }
        int width = type.children().size();
        if (creation.tree() instanceof NewClassTree
                || creation.callName().equals("withPositions")) {
            Object arity =
                    arguments.isEmpty() ? null : literal(arguments.get(arguments.size() - 1));
            if (arity instanceof Integer && (Integer) arity < width) {
                reportTooFew(creation, (Integer) arity, type);
            }
        } else if (creation.callName().equals("of") || creation.callName().equals("ofKind")) {
            List<Node> fields =
                    arguments.subList(creation.callName().equals("of") ? 0 : 1, arguments.size());
            if (fields.size() == 1
                    && (fields.get(0).isNull()
                            || code.function
                                    .mirrors()
                                    .isSubclass(
                                            code.classOf(fields.get(0)), Names.OBJECT + "[]"))) {
                return; // The argument is the array of fields.
            }
            if (fields.size() < width) {
                reportTooFew(creation, fields.size(), type);
                return;
            }
            for (int i = 0; i < Math.min(fields.size(), width + 1) && fieldsAreFinal; i++) {
                matchField(fields.get(i), type, i);
            }
        }
    }

    private void matchSetter(Node setter, SqlType type) {
        List<Node> arguments = setter.arguments();
        Object key = arguments.size() == 2 ? literal(arguments.get(0)) : null;
        if (key instanceof Integer) {
            matchField(arguments.get(1), type, (Integer) key);
        } else if (key instanceof String && type.fieldNames().contains(key)) {
            matchField(arguments.get(1), type, type.fieldNames().indexOf(key));
        } else if (key instanceof String) {
            reporter.report(
                    FindingKind.VALUE_MISMATCH.at(
                            code.at(setter),
                            type + " has no field '" + key + "', so the running job fails.",
                            "Use one of " + type.fieldNames() + "."));
        }
    }

    private void matchField(Node value, SqlType row, int position) {
        if (position >= row.children().size()) {
            reporter.report(
                    FindingKind.DROPPED_FIELD.at(
                            code.at(value),
                            "This is field "
                                    + (position + 1)
                                    + " of a row of the type "
                                    + row
                                    + ". Flink silently drops it.",
                            "Add the field to the hint, or leave the value out."));
        } else if (position >= 0) {
            match(
                    value,
                    row.children().get(position),
                    "the field '" + row.fieldNames().get(position) + "'",
                    true);
        }
    }

    private void reportTooFew(Node creation, int fields, SqlType type) {
        reporter.report(
                FindingKind.VALUE_MISMATCH.at(
                        code.at(creation),
                        "This row has "
                                + fields
                                + " of the "
                                + type.children().size()
                                + " fields of "
                                + type
                                + ". The running job fails with an ArrayIndexOutOfBoundsException.",
                        "Give a value or null for each of " + type.fieldNames() + "."));
    }

    private static @Nullable Object literal(Node node) {
        return node.tree() instanceof LiteralTree ? ((LiteralTree) node.tree()).getValue() : null;
    }
}
