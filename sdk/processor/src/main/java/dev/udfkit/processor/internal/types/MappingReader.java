package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.model.TypeScope;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import dev.udfkit.processor.internal.types.Mapping.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/**
 * Maps the parameters and the result of an annotated method. It takes containers and classes apart
 * itself, and leaves hints and all other types to Flink's rules in {@link TypeExtractor}.
 */
public final class MappingReader {
    /** A generic class can contain ever new types of itself. */
    private static final int MAX_NESTED_CLASSES = 16;

    private static final Map<String, Set<Root>> JDBC_TYPES =
            Map.of(
                    "java.sql.Date", Set.of(Root.DATE),
                    "java.sql.Time", Set.of(Root.TIME),
                    "java.sql.Timestamp", Set.of(Root.TIMESTAMP, Root.TIMESTAMP_LTZ));

    private final ExecutableElement method;
    private final Mirrors mirrors;
    private final Sources sources;
    private final List<Problem> problems;
    private final TypeExtractor extractor;
    private final List<String> enclosingClasses = new ArrayList<>();
    private boolean isArgument;

    public MappingReader(
            ExecutableElement method,
            Mirrors mirrors,
            Sources sources,
            KnownTypes known,
            List<Problem> problems) {
        this.method = method;
        this.mirrors = mirrors;
        this.sources = sources;
        this.problems = problems;
        this.extractor = new TypeExtractor(mirrors, sources, known, problems);
    }

    public Mapping ofParameter(VariableElement parameter) {
        isArgument = true;
        Hint hint = Hint.on(parameter);
        if (hint.inputGroup != null && mirrors.erase(parameter.asType()).equals(Names.OBJECT)) {
            return Mapping.of(Shape.ANY, parameter.asType(), SqlType.unknown(Names.OBJECT));
        }
        String description = "The parameter '" + parameter.getSimpleName() + "'";
        return map(
                parameter.asType(), hint, null, new TypeUse(Location.of(parameter), description));
    }

    /** Maps the value that the method returns, or that its stream or its stage holds. */
    public Mapping ofResult(TypeMirror value) {
        isArgument = false;
        return map(value, Hint.on(method), null, new TypeUse(Location.of(method), "The result"));
    }

    /** Maps a type. {@code given} is its part of the SQL type that a hint further out has named. */
    private Mapping map(TypeMirror declared, Hint outer, @Nullable SqlType given, TypeUse site) {
        TypeMirror type = Mirrors.withoutWildcard(declared);
        String javaClass = mirrors.erase(type);
        List<? extends TypeMirror> arguments = Mirrors.argumentsOf(type);
        if (javaClass.equals(Names.OPTIONAL) && !arguments.isEmpty()) {
            Mapping value = map(arguments.get(0), outer, given, site);
            return Mapping.of(Shape.OPTIONAL, type, value.sqlType(), value);
        }
        Hint hint = outer;
        if (type.getKind() == TypeKind.DECLARED && !Mirrors.isLibraryClass(javaClass)) {
            TypeElement element = Mirrors.elementOf(type);
            if (!mirrors.isVisible(element, method)) {
                return refuse(
                        FindingKind.INVALID_STRUCTURED_TYPE,
                        type,
                        site,
                        "which is private, so the generated function cannot name it.",
                        "Remove 'private' from the class and from those around it.");
            }
            Hint onClass = Hint.on(element);
            hint = onClass.isPresent() && !outer.declaresType() ? outer.merge(onClass) : outer;
        }
        int before = problems.size();
        SqlType hinted =
                given == null && hint.declaresType() ? extractor.declaredBy(hint, site) : given;
        if (hasErrorsSince(before)) {
            return unmapped(type);
        }
        if (type.getKind() == TypeKind.TYPEVAR) {
            return mapVariable((TypeVariable) type, hinted, site);
        }
        Root root = hinted == null ? null : hinted.root();
        if (type.getKind() == TypeKind.ARRAY
                && (root == Root.ARRAY || (root == null && !javaClass.equals(Names.BYTES)))) {
            List<TypeMirror> element = List.of(((ArrayType) type).getComponentType());
            return mapContainer(Shape.ARRAY, type, element, hint, hinted, site);
        }
        if (javaClass.equals(Names.LIST)
                && !arguments.isEmpty()
                && (root == null || root == Root.ARRAY)) {
            return mapContainer(Shape.LIST, type, arguments, hint, hinted, site);
        }
        if (javaClass.equals(Names.MAP)
                && !arguments.isEmpty()
                && (root == null || root == Root.MAP)) {
            return mapContainer(Shape.MAP, type, arguments, hint, hinted, site);
        }
        if (isStructure(type)
                && (root == Root.ROW || (root == null && !hint.forcesRaw(javaClass)))) {
            return mapStructure((DeclaredType) type, hint, hinted, site);
        }
        return mapLeaf(type, hint, hinted, site);
    }

    private Mapping mapVariable(TypeVariable type, @Nullable SqlType hinted, TypeUse site) {
        if (hinted != null) {
            return refuse(
                    FindingKind.HINT_MISMATCH,
                    type,
                    site,
                    "which stands for any type, but a hint says " + hinted + ".",
                    "Remove the hint, or use a class in place of the type variable.");
        }
        return Mapping.of(Shape.VARIABLE, type, SqlType.variable(Mirrors.describe(type)));
    }

    private Mapping mapContainer(
            Shape shape,
            TypeMirror type,
            List<? extends TypeMirror> partTypes,
            Hint hint,
            @Nullable SqlType hinted,
            TypeUse site) {
        Mapping[] parts = new Mapping[partTypes.size()];
        List<SqlType> children = new ArrayList<>();
        for (int i = 0; i < parts.length; i++) {
            parts[i] =
                    mapPart(
                            partTypes.get(i),
                            hint.merge(Hint.NONE),
                            hinted == null ? null : hinted.children().get(i),
                            site.inContainer());
            children.add(parts[i].sqlType());
        }
        SqlType container =
                shape == Shape.MAP
                        ? SqlType.container(Root.MAP, List.of(), children)
                        : SqlType.array(children.get(0));
        return Mapping.of(
                shape, type, container.withNullable(hinted == null || hinted.isNullable()), parts);
    }

    private Mapping mapPart(TypeMirror type, Hint hint, @Nullable SqlType given, TypeUse site) {
        Mapping part = map(type, hint, given, site);
        if (!part.needsOwnHint()) {
            return part;
        }
        return refuse(
                FindingKind.NO_SQL_TYPE,
                type,
                site,
                "which Flink converts to "
                        + part.sqlType()
                        + " only as a whole argument or result, not inside another type.",
                "Use " + Names.simple(part.sqlType().root().defaultClass()) + " there.");
    }

    private boolean isStructure(TypeMirror type) {
        if (type.getKind() != TypeKind.DECLARED) {
            return false;
        }
        TypeElement element = Mirrors.elementOf(type);
        String name = Mirrors.nameOf(element);
        List<? extends TypeMirror> arguments = Mirrors.argumentsOf(type);
        return element.getKind().isClass()
                && element.getKind() != ElementKind.ENUM
                && !element.getModifiers().contains(Modifier.ABSTRACT)
                && (!Mirrors.isLibraryClass(name) || name.contains(".tuple."))
                && !mirrors.isSubclass(name, Names.COLLECTION)
                && !mirrors.isSubclass(name, Names.MAP)
                && arguments.size() == element.getTypeParameters().size()
                && arguments.stream()
                        .noneMatch(argument -> argument.getKind() == TypeKind.WILDCARD);
    }

    private Mapping mapStructure(
            DeclaredType type, Hint hint, @Nullable SqlType hinted, TypeUse site) {
        String identity = Mirrors.identify(type);
        if (enclosingClasses.contains(identity) || enclosingClasses.size() == MAX_NESTED_CLASSES) {
            return refuse(
                    FindingKind.INVALID_STRUCTURED_TYPE,
                    type,
                    site,
                    "which contains itself. No SQL type can.",
                    "Break the cycle, or make the field transient.");
        }
        FieldAccess access = new FieldAccess(Mirrors.elementOf(type), method, mirrors);
        int before = problems.size();
        checkAccess(type, access, site);
        if (hinted != null && hinted.children().size() != access.fields().size()) {
            refuse(
                    FindingKind.HINT_MISMATCH,
                    type,
                    site,
                    "which has "
                            + access.fields().size()
                            + " fields, but a hint says "
                            + hinted
                            + ".",
                    "Give the hint one column for each field, or put hints on the fields instead.");
        }
        List<String> names = new ArrayList<>();
        List<Mapping> fields = new ArrayList<>();
        List<SqlType> columns = new ArrayList<>();
        enclosingClasses.add(identity);
        for (int i = 0; i < access.fields().size() && !hasErrorsSince(before); i++) {
            VariableElement field = access.fields().get(i);
            names.add(field.getSimpleName().toString());
            fields.add(
                    mapPart(
                            mirrors.types().asMemberOf(type, field),
                            hint.merge(Hint.on(field)),
                            hinted == null ? null : hinted.children().get(i),
                            siteOf(field, site)));
            columns.add(fields.get(i).sqlType());
        }
        enclosingClasses.remove(identity);
        if (hasErrorsSince(before)) {
            return unmapped(type);
        }
        SqlType row =
                SqlType.container(Root.ROW, hinted == null ? names : hinted.fieldNames(), columns)
                        .withNullable(hinted == null || hinted.isNullable());
        return Mapping.structure(type, row, fields, access);
    }

    /** The fault of a field whose type is a variable lies where that variable is filled in. */
    private TypeUse siteOf(VariableElement field, TypeUse outer) {
        return sources.contains(field) && field.asType().getKind() != TypeKind.TYPEVAR
                ? new TypeUse(Location.of(field), "The field '" + field.getSimpleName() + "'")
                : outer.inContainer();
    }

    private void checkAccess(DeclaredType type, FieldAccess access, TypeUse site) {
        FindingKind finding = FindingKind.INVALID_STRUCTURED_TYPE;
        List<VariableElement> fields = access.fields();
        if (fields.isEmpty()) {
            refuse(
                    finding,
                    type,
                    site,
                    "which has no field that could be a column.",
                    "Give it a field that is neither static nor transient.");
        } else if (fields.stream().map(field -> field.getSimpleName().toString()).distinct().count()
                < fields.size()) {
            refuse(
                    finding,
                    type,
                    site,
                    "in which a field hides an inherited one, so two columns would have one name.",
                    "Rename one of them.");
        } else if (!access.knowsOrder(sources)) {
            refuse(
                    finding,
                    type,
                    site,
                    "which is in a class file, where this compiler does not show the order of its fields.",
                    "Declare it in the method's own file, or compile with javac.");
        } else if (isArgument && !access.canBuild()) {
            refuse(
                    finding,
                    type,
                    site,
                    "which the generated function cannot build from a row.",
                    "Make it a record, or a top-level or static class with a constructor that takes all fields by name,"
                            + " or with one that takes nothing and a setter for each private field.");
        } else if (!isArgument && !access.unreadableFields().isEmpty()) {
            refuse(
                    finding,
                    type,
                    site,
                    "in which the generated function cannot read "
                            + access.unreadableFields()
                            + ".",
                    "Add a getter for each, or make it transient if it is no column.");
        }
    }

    private Mapping mapLeaf(TypeMirror type, Hint hint, @Nullable SqlType hinted, TypeUse site) {
        int before = problems.size();
        // A primitive takes NULL too, which the generated code deals with.
        SqlType sql =
                hinted != null
                        ? hinted
                        : extractor.extract(hint, TypeScope.EMPTY, type, site).withNullable(true);
        sql = sql.asPlanned(mirrors.flink());
        if (hasErrorsSince(before)) {
            return unmapped(type);
        }
        for (SqlType part : sql.parts()) {
            if (Set.of(Root.UNKNOWN, Root.STRUCTURED, Root.TIMESTAMP_TZ).contains(part.root())
                    || (part.root() == Root.RAW && sql.root() != Root.RAW)) {
                return refuse(
                        FindingKind.NO_SQL_TYPE,
                        type,
                        site,
                        "for which a function from a method has no SQL type.",
                        Predefined.advice(mirrors.erase(type), mirrors));
            }
        }
        String javaClass = Names.boxed(mirrors.erase(type));
        if (sql.root() == Root.RAW) {
            return Mapping.bridged(type, SqlType.raw(javaClass), hint.rawSerializer);
        }
        if (JDBC_TYPES.getOrDefault(javaClass, Set.of()).contains(sql.root())) {
            return Mapping.of(Shape.JDBC, type, sql);
        }
        SqlType bridged = sql.bridgedTo(javaClass);
        if (!sql.convertsTo(javaClass, mirrors)
                || TypeFit.mismatch(bridged, type, TypeScope.EMPTY, mirrors) != null) {
            return refuse(
                    FindingKind.HINT_MISMATCH,
                    type,
                    site,
                    "but a hint says " + sql + ", which Flink cannot convert to that.",
                    "Make the hint and the Java type agree.");
        }
        return javaClass.equals(sql.root().defaultClass()) && sql.root() != Root.ARRAY
                ? Mapping.of(Shape.DEFAULT, type, sql)
                : Mapping.bridged(type, sql, null);
    }

    private Mapping refuse(
            FindingKind finding, TypeMirror type, TypeUse site, String fault, String fix) {
        problems.add(
                finding.at(
                        site.location(),
                        site.description() + " uses " + Mirrors.describe(type) + ", " + fault,
                        fix));
        return unmapped(type);
    }

    private static Mapping unmapped(TypeMirror type) {
        return Mapping.of(Shape.DEFAULT, type, SqlType.unknown(null));
    }

    private boolean hasErrorsSince(int count) {
        return Inference.hasError(problems.subList(count, problems.size()));
    }
}
