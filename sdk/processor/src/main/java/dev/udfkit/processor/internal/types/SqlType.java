package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.FlinkVersion;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A SQL type together with the Java class that Flink converts it to: its {@code DataType}. */
public final class SqlType {
    private final Root root;

    /** The type's own name and parameters; for a structured or RAW type, its class. */
    private final String head;

    private final boolean nullable;
    private final List<String> fieldNames;
    private final List<SqlType> children;
    private final @Nullable String javaClass;
    private final boolean known;

    private SqlType(
            Root root,
            String head,
            boolean nullable,
            List<String> fieldNames,
            List<SqlType> children,
            @Nullable String javaClass) {
        this.root = root;
        this.head = head;
        this.nullable = nullable;
        this.fieldNames = fieldNames;
        this.children = children;
        this.javaClass = javaClass;
        boolean allKnown = root != Root.UNKNOWN;
        for (SqlType child : children) {
            allKnown &= child.known;
        }
        this.known = allKnown;
    }

    static SqlType unknown(@Nullable String javaClass) {
        return new SqlType(Root.UNKNOWN, "?", true, List.of(), List.of(), javaClass);
    }

    static SqlType of(Root root, String text) {
        return new SqlType(root, text, true, List.of(), List.of(), root.defaultClass());
    }

    /** A type variable of an annotated method, which the sdk fills in for each call. */
    static SqlType variable(String name) {
        return new SqlType(Root.UNKNOWN, quoted(name), true, List.of(), List.of(), null);
    }

    static SqlType decimal(int precision, int scale) {
        return of(Root.DECIMAL, "DECIMAL(" + precision + ", " + scale + ")");
    }

    static SqlType array(SqlType element) {
        return new SqlType(
                Root.ARRAY,
                "ARRAY",
                true,
                List.of(),
                List.of(element),
                element.javaClass == null ? null : element.javaClass + "[]");
    }

    static SqlType container(Root root, List<String> fieldNames, List<SqlType> children) {
        return new SqlType(root, root.name(), true, fieldNames, children, root.defaultClass());
    }

    static SqlType structured(String javaClass, List<String> fieldNames, List<SqlType> fields) {
        return new SqlType(Root.STRUCTURED, javaClass, true, fieldNames, fields, javaClass);
    }

    static SqlType raw(String javaClass) {
        return new SqlType(Root.RAW, javaClass, true, List.of(), List.of(), javaClass);
    }

    public SqlType withNullable(boolean isNullable) {
        return new SqlType(root, head, isNullable, fieldNames, children, javaClass);
    }

    /** This type converted to another class. Arrays and internal classes carry it inwards. */
    SqlType bridgedTo(String target) {
        List<SqlType> bridged = new ArrayList<>();
        for (SqlType child : children) {
            if (target.startsWith(Names.DATA) && !Names.isArray(target)) {
                bridged.add(
                        child.root == Root.UNKNOWN
                                ? unknown(null)
                                : child.bridgedTo(child.root.internalClass()));
            } else {
                bridged.add(
                        root == Root.ARRAY && Names.isArray(target)
                                ? child.bridgedTo(Names.componentOf(target))
                                : child);
            }
        }
        return new SqlType(root, head, nullable, fieldNames, bridged, target);
    }

    /** Whether Flink can turn a value of that class into this type. */
    public boolean convertsFrom(String source, Mirrors mirrors) {
        switch (root) {
            case ARRAY:
                return Names.isArray(source)
                        ? children.get(0).convertsFrom(Names.componentOf(source), mirrors)
                        : isListed(source) || mirrors.isSubclass(source, Names.LIST);
            case MAP:
            case MULTISET:
                return isListed(source) || mirrors.isSubclass(source, Names.MAP);
            case STRUCTURED:
            case RAW:
                return isListed(source) || mirrors.isSubclass(source, head);
            default:
                return root == Root.UNKNOWN || isListed(Names.boxed(source));
        }
    }

    /** Whether Flink can turn a value of this type into that class. */
    public boolean convertsTo(String target, Mirrors mirrors) {
        switch (root) {
            case ARRAY:
                return Names.isArray(target)
                        ? children.get(0).convertsTo(Names.componentOf(target), mirrors)
                        : isListed(target);
            case STRUCTURED:
            case RAW:
                return isListed(target) || mirrors.isSubclass(head, target);
            case TIMESTAMP_TZ:
                return target.equals(root.defaultClass());
            default:
                return root == Root.UNKNOWN || isListed(nullable ? target : Names.boxed(target));
        }
    }

    private boolean isListed(String candidate) {
        return root.classes().contains(candidate);
    }

    public Root root() {
        return root;
    }

    public boolean isNullable() {
        return nullable;
    }

    /** The class that Flink converts to and from, or null if that is not known. */
    public @Nullable String javaClass() {
        return javaClass;
    }

    public List<String> fieldNames() {
        return fieldNames;
    }

    public List<SqlType> children() {
        return children;
    }

    /** Whether this type and every type in it are known. */
    public boolean isKnown() {
        return known;
    }

    public boolean isComposite() {
        return root == Root.ROW || root == Root.STRUCTURED;
    }

    public boolean isDataView() {
        return root == Root.STRUCTURED
                && (head.equals(Names.LIST_VIEW) || head.equals(Names.MAP_VIEW));
    }

    /** The digits after the point of a decimal. */
    public int scale() {
        return Integer.parseInt(head.substring(head.indexOf(' ') + 1, head.length() - 1));
    }

    /** This type and all in it, outer ones first. */
    public List<SqlType> parts() {
        List<SqlType> parts = new ArrayList<>();
        addParts(parts);
        return parts;
    }

    private void addParts(List<SqlType> parts) {
        parts.add(this);
        for (SqlType child : children) {
            child.addParts(parts);
        }
    }

    /** Whether both are known to be the same type with the same Java class. */
    public boolean isSameAs(SqlType other) {
        return equals(other) || (known && identity().equals(other.identity()));
    }

    /** A text that is equal for two known types exactly when Flink finds them equal. */
    String identity() {
        return spell(true) + " as " + javaClass;
    }

    /** The type as Flink's parser reads it. That takes no structured type, and RAW only alone. */
    public String typeString() {
        if (root == Root.RAW) {
            return "RAW";
        }
        StringJoiner inner = new StringJoiner(", ", "<", ">").setEmptyValue("");
        for (int i = 0; i < children.size(); i++) {
            inner.add(
                    (fieldNames.isEmpty() ? "" : quoted(fieldNames.get(i)) + " ")
                            + children.get(i).typeString());
        }
        return head + inner + (nullable ? "" : " NOT NULL");
    }

    private static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** A row of these fields, each of which may be NULL. */
    public static SqlType nullableRow(List<String> fieldNames, List<SqlType> fields) {
        List<SqlType> nullable = new ArrayList<>();
        for (SqlType field : fields) {
            nullable.add(field.withNullable(true));
        }
        return container(Root.ROW, fieldNames, nullable);
    }

    public static SqlType string() {
        return of(Root.CHAR, "STRING");
    }

    /**
     * The type as the planner has it, with one type for each kind of interval and no finer times
     * than it knows. It cannot call a function that declares another.
     */
    SqlType asPlanned(FlinkVersion flink) {
        String planned = head;
        if (root == Root.TIME) {
            int precision = Character.digit(head.charAt("TIME(".length()), 10);
            planned = "TIME(" + Math.min(precision, flink.maxTimePrecision()) + ")";
        } else if (root == Root.DAY_TIME || root == Root.YEAR_MONTH) {
            planned = root == Root.DAY_TIME ? "INTERVAL SECOND(3)" : "INTERVAL MONTH";
        }
        List<SqlType> parts = new ArrayList<>();
        for (SqlType child : children) {
            parts.add(child.asPlanned(flink));
        }
        return new SqlType(root, planned, nullable, fieldNames, parts, javaClass);
    }

    /** Whether the type holds every value of its default class, NULL too. */
    public boolean holdsAllValues() {
        switch (root) {
            case DECIMAL:
            case DATE:
            case TIMESTAMP:
            case TIMESTAMP_LTZ:
            case YEAR_MONTH:
            case DAY_TIME:
                return false;
            case CHAR:
            case BINARY:
                return nullable && !head.contains("(");
            default:
                return nullable && children.stream().allMatch(SqlType::holdsAllValues);
        }
    }

    /** The type as a type string, for messages. */
    @Override
    public String toString() {
        return spell(false);
    }

    private String spell(boolean exact) {
        String suffix = nullable ? "" : " NOT NULL";
        if (!exact && (root == Root.STRUCTURED || root == Root.RAW)) {
            return (root == Root.RAW ? "RAW(" + Names.simple(head) + ")" : Names.simple(head))
                    + suffix;
        }
        StringJoiner inner = new StringJoiner(", ", "<", ">").setEmptyValue("");
        for (int i = 0; i < children.size(); i++) {
            inner.add(
                    (fieldNames.isEmpty() ? "" : fieldNames.get(i) + " ")
                            + children.get(i).spell(exact));
        }
        return (exact ? root + " " : "") + head + inner + suffix;
    }
}
