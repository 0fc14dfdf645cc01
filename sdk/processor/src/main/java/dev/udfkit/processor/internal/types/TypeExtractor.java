package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.model.TypeScope;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Derives the SQL type of a Java type as Flink's {@code DataTypeExtractor} does. Where Flink would
 * throw, it notes a problem and goes on with an unknown type, so that one build shows every fault.
 */
final class TypeExtractor {
    /** Beyond these bounds a type is unknown, so that no declaration can stall the compiler. */
    private static final int MAX_DEPTH = 64;

    private static final int MAX_STEPS = 20_000;

    /** Packages in which no class but a map entry is a structured type. */
    private static final Set<String> OPAQUE_PACKAGES =
            Set.of(
                    "java.lang",
                    "java.math",
                    "java.io",
                    "java.net",
                    "java.nio",
                    "java.nio.charset",
                    "java.nio.file",
                    "java.sql",
                    "java.text",
                    "java.time",
                    "java.time.format",
                    "java.util",
                    "java.util.concurrent",
                    "java.util.concurrent.atomic",
                    "java.util.regex");

    private static final Set<String> SORTED_MAPS =
            Set.of("java.util.TreeMap", "java.util.concurrent.ConcurrentSkipListMap");

    private final Mirrors mirrors;
    private final Sources sources;
    private final KnownTypes known;
    private final List<Problem> problems;
    private int declaredTypes;
    private int depth;
    private int steps;

    TypeExtractor(Mirrors mirrors, Sources sources, KnownTypes known, List<Problem> problems) {
        this.known = known;
        this.mirrors = mirrors;
        this.sources = sources;
        this.problems = problems;
    }

    /** Whether a hint has named any of the types so far. */
    boolean sawDeclaredType() {
        return declaredTypes > 0;
    }

    /** The type of a parameter, a result or a field, under the hint that applies to it. */
    SqlType extract(Hint outer, TypeScope scope, TypeMirror declared, TypeUse site) {
        if (depth >= MAX_DEPTH || ++steps > MAX_STEPS) {
            return SqlType.unknown(null);
        }
        TypeMirror type = scope.resolve(declared);
        String key = outer.isPresent() ? null : known.keyOf(type);
        SqlType result = key == null ? null : known.byJavaType.get(key);
        if (result == null) {
            int problemsBefore = problems.size();
            int declaredBefore = declaredTypes;
            depth++;
            result = derive(outer, scope, type, site);
            depth--;
            if (key != null
                    && result.isKnown()
                    && problems.size() == problemsBefore
                    && declaredTypes == declaredBefore) {
                known.byJavaType.put(key, result);
            }
        }
        return result;
    }

    private SqlType derive(Hint outer, TypeScope scope, TypeMirror type, TypeUse site) {
        Hint hint = outer;
        String javaClass = reifiedClass(type);
        Hint onClass =
                type.getKind() == TypeKind.DECLARED && !mirrors.erase(type).startsWith("java.")
                        ? hintOnClass(Mirrors.elementOf(type))
                        : Hint.NONE;
        if (onClass.isPresent()) {
            // A hint on the class replaces the outer type, but Flink has parsed that by then.
            if (outer.declaresType()) {
                declaredBy(outer, site);
            }
            hint = outer.merge(onClass);
        }
        SqlType result =
                hint.declaresType()
                        ? declaredBy(hint, site)
                        : extractOrRaw(hint, scope, type, site);
        return javaClass == null
                ? result
                : closestBridging(asDataView(result, javaClass, site), javaClass);
    }

    private static Hint hintOnClass(TypeElement type) {
        Hint hint = Hint.on(type);
        Annotation argument = Annotation.on(type, Names.ARGUMENT_HINT);
        return hint.isPresent() || argument == null ? hint : Hint.read(argument.annotation("type"));
    }

    /** The type that a hint names by its {@code value} or its {@code bridgedTo}. */
    SqlType declaredBy(Hint hint, TypeUse site) {
        declaredTypes++;
        Location location = Objects.requireNonNullElse(hint.location, site.location());
        TypeMirror bridge = hint.bridgedTo;
        String text = hint.typeString;
        if (text == null) {
            return extract(
                    hint.merge(Hint.NONE),
                    TypeScope.EMPTY,
                    Objects.requireNonNull(bridge),
                    new TypeUse(location, "The class in bridgedTo"));
        }
        if (text.equals("RAW")) {
            return raw(hint, bridge == null ? null : mirrors.erase(bridge), site);
        }
        SqlType type = parse(text, location);
        if (bridge == null) {
            return type;
        }
        String target = mirrors.erase(bridge);
        if (!type.convertsFrom(target, mirrors) && !type.convertsTo(target, mirrors)) {
            problems.add(
                    FindingKind.HINT_MISMATCH.at(
                            location,
                            type
                                    + " cannot be bridged to "
                                    + Names.simple(target)
                                    + ", so Flink rejects every query that calls the function.",
                            "Bridge it to one of: "
                                    + type.root().classes().stream()
                                            .map(Names::simple)
                                            .collect(Collectors.joining(", "))
                                    + "."));
            return SqlType.unknown(null);
        }
        return type.bridgedTo(target);
    }

    private SqlType parse(String text, Location location) {
        SqlType parsed = known.byTypeString.get(text);
        if (parsed != null) {
            return parsed;
        }
        if (!TypeParser.isShallow(text)) {
            return SqlType.unknown(null);
        }
        try {
            TypeParser parser = new TypeParser(text, mirrors.flink().typeKeywords());
            SqlType type = parser.parse();
            if (parser.leavesOutScale()) {
                problems.add(
                        FindingKind.ROUNDED_DECIMAL.at(
                                location,
                                "A DECIMAL without a scale has a scale of 0, so Flink silently rounds values to whole numbers.",
                                "State precision and scale, as in DECIMAL(38, 10), with a scale of 0 if that is meant."));
            } else {
                known.byTypeString.put(text, type);
            }
            return type;
        } catch (TypeParser.SyntaxException e) {
            problems.add(
                    FindingKind.INVALID_TYPE_STRING.at(
                            location,
                            "In the type \""
                                    + text
                                    + "\", "
                                    + e.reason
                                    + ". Flink rejects every query that calls the function.",
                            e.fix));
            return SqlType.unknown(null);
        }
    }

    private SqlType raw(Hint hint, @Nullable String javaClass, TypeUse site) {
        TypeMirror serializer = hint.rawSerializer;
        if (serializer != null && !Mirrors.describe(serializer).equals("UnknownSerializer")) {
            TypeElement element = Mirrors.elementOf(serializer);
            if (element.getModifiers().contains(Modifier.ABSTRACT)
                    || !element.getModifiers().contains(Modifier.PUBLIC)
                    || !known.structureOf(element).hasDefaultConstructor()) {
                problems.add(
                        FindingKind.INVALID_HINT.at(
                                Objects.requireNonNullElse(hint.location, site.location()),
                                "Flink cannot create the serializer "
                                        + element.getSimpleName()
                                        + " and rejects every query that calls the function.",
                                "Name a public, concrete class with a public constructor that takes nothing."));
            }
        }
        return SqlType.raw(javaClass == null ? Names.OBJECT : javaClass);
    }

    private SqlType extractOrRaw(Hint hint, TypeScope scope, TypeMirror type, TypeUse site) {
        int before = problems.size();
        SqlType result = extractByClass(hint, scope, type, site);
        if (problems.size() == before) {
            return result;
        }
        List<Problem> added = problems.subList(before, problems.size());
        if (Inference.hasError(added) && hint.allowsRaw(binaryName(type))) {
            added.clear();
            return raw(hint, reifiedClass(type), site);
        }
        return result;
    }

    private SqlType extractByClass(Hint hint, TypeScope scope, TypeMirror type, TypeUse site) {
        if (type.getKind() == TypeKind.TYPEVAR) {
            return refuse(
                    site,
                    "the type variable " + Mirrors.describe(type),
                    "Use a concrete type, fill in the type arguments, or override getTypeInference.");
        }
        if (type.getKind() == TypeKind.WILDCARD) {
            return refuse(
                    site,
                    "the wildcard " + Mirrors.describe(type),
                    "Use a concrete type argument.");
        }
        String javaClass = mirrors.erase(type);
        if (type.getKind() == TypeKind.ARRAY) {
            return javaClass.equals(Names.BYTES)
                    ? SqlType.of(Root.BINARY, "BYTES")
                    : SqlType.array(
                            extract(hint, scope, ((ArrayType) type).getComponentType(), site));
        }
        if (!javaClass.equals(Names.LIST)
                && hint.forceRawPattern != null
                && hint.forcesRaw(binaryName(type))) {
            return raw(hint, javaClass, site);
        }
        if (javaClass.equals(Names.LIST) || javaClass.equals(Names.MAP)) {
            List<SqlType> arguments = new ArrayList<>();
            for (TypeMirror argument : Mirrors.argumentsOf(type)) {
                arguments.add(extract(hint, scope, argument, site));
            }
            if (arguments.isEmpty()) {
                return refuseRawType(site, type);
            }
            return javaClass.equals(Names.LIST)
                    ? SqlType.array(arguments.get(0)).bridgedTo(Names.LIST)
                    : SqlType.container(Root.MAP, List.of(), arguments);
        }
        String predefined = Predefined.typeString(javaClass, hint);
        if (predefined == null) {
            return extractUnlisted(hint, scope, type, site);
        }
        Location location = Objects.requireNonNullElse(hint.location, site.location());
        if (javaClass.equals(Names.BIG_DECIMAL) && hint.decimalScale == null) {
            problems.add(
                    FindingKind.ROUNDED_DECIMAL.at(
                            location,
                            "defaultDecimalPrecision without a scale means a scale of 0, so Flink silently rounds values to whole numbers.",
                            "Add defaultDecimalScale, with 0 if that is meant."));
        }
        return parse(predefined, location)
                .withNullable(!type.getKind().isPrimitive())
                .bridgedTo(javaClass);
    }

    private SqlType extractUnlisted(Hint hint, TypeScope scope, TypeMirror type, TypeUse site) {
        String javaClass = mirrors.erase(type);
        String name = Names.simple(javaClass);
        if (type.getKind() != TypeKind.DECLARED || javaClass.equals("java.lang.Character")) {
            return refuse(site, name, "Use String.");
        } else if (javaClass.equals(Names.OBJECT)) {
            return refuse(
                    site,
                    name,
                    site.addHint(site.isArgument() ? "inputGroup = InputGroup.ANY" : "\"RAW\"")
                            + " Or use a concrete class.");
        } else if (javaClass.equals(Names.ROW)) {
            return refuse(
                    site, "Row without its fields", site.addHint("\"ROW<name STRING, ...>\""));
        } else if (javaClass.equals(Names.BIG_DECIMAL)) {
            return refuse(site, "BigDecimal without precision and scale", site.addDecimalHint());
        } else if (javaClass.equals(Names.DATA + name)
                && name.endsWith("Data")
                && !name.startsWith("Generic")
                && !name.startsWith("Boxed")
                && !name.startsWith("Updatable")) {
            return refuse(
                    site,
                    "the internal class " + name,
                    site.addHint("value = \"...\", bridgedTo = " + name + ".class"));
        } else if (mirrors.isSubclass(javaClass, "org.apache.flink.table.expressions.TableSymbol")
                || mirrors.isSubclass(javaClass, "org.apache.avro.specific.SpecificRecord")) {
            return SqlType.unknown(javaClass);
        }
        TypeElement element = Mirrors.elementOf(type);
        if (element.getKind() == ElementKind.ENUM) {
            return refuse(site, "the enum " + name, "Use String, with name() and valueOf().");
        }
        if (SORTED_MAPS.contains(javaClass) && hint.allowsRaw("java.util.Comparator")) {
            problems.add(
                    FindingKind.LOST_ENTRIES.at(
                            site.location(),
                            "Where RAW types are allowed, Flink takes "
                                    + name
                                    + " for a structured type whose only field is the comparator, and silently drops the entries.",
                            Predefined.advice(javaClass, mirrors)));
            return SqlType.unknown(javaClass);
        }
        if (element.getKind().isInterface()
                || element.getModifiers().contains(Modifier.ABSTRACT)
                || isOpaque(element)
                || javaClass.startsWith("scala.Tuple")
                || javaClass.startsWith("scala.collection")) {
            return refuse(site, name, Predefined.advice(javaClass, mirrors));
        }
        // With --release the compiler hides the private fields of the JDK.
        return javaClass.startsWith("java.") || javaClass.startsWith("javax.")
                ? SqlType.unknown(javaClass)
                : extractStructured(hint, scope, type, site);
    }

    private boolean isOpaque(TypeElement type) {
        return OPAQUE_PACKAGES.contains(mirrors.packageOf(type))
                && !mirrors.isSubclass(Mirrors.nameOf(type), "java.util.Map.Entry");
    }

    private SqlType extractStructured(Hint hint, TypeScope scope, TypeMirror type, TypeUse site) {
        TypeElement element = Mirrors.elementOf(type);
        String javaClass = mirrors.erase(type);
        if (scope.contains(type)) {
            problems.add(
                    FindingKind.INVALID_STRUCTURED_TYPE.at(
                            site.location(),
                            site.description()
                                    + " makes "
                                    + element.getSimpleName()
                                    + " contain itself, which no SQL type can. Flink rejects every query that calls the function.",
                            "Break the cycle, or keep the value opaque with @DataTypeHint(value = \"RAW\", bridgedTo = "
                                    + element.getSimpleName()
                                    + ".class)."));
            return SqlType.unknown(javaClass);
        }
        Structure structure = known.structureOf(element);
        List<Problem> faults = structure.problems(sources, site);
        problems.addAll(faults);
        boolean inSource = sources.contains(element);
        if (!faults.isEmpty() && !inSource) {
            return SqlType.unknown(javaClass);
        }
        TypeScope inner = scope.enter(type);
        List<String> names = new ArrayList<>();
        List<SqlType> fields = new ArrayList<>();
        int before = problems.size();
        for (VariableElement field : structure.fields()) {
            // The fault of a field whose type is a variable lies where that variable is filled in.
            boolean ownSite = inSource && field.asType().getKind() != TypeKind.TYPEVAR;
            TypeUse fieldSite =
                    ownSite
                            ? new TypeUse(
                                    Location.of(field), "The field '" + field.getSimpleName() + "'")
                            : site;
            names.add(field.getSimpleName().toString());
            fields.add(extract(hint.merge(Hint.on(field)), inner, field.asType(), fieldSite));
        }
        List<Problem> added = problems.subList(before, problems.size());
        if (Inference.hasError(added)
                && !element.getTypeParameters().isEmpty()
                && Mirrors.argumentsOf(type).isEmpty()
                && !inSource) {
            added.clear();
            return refuseRawType(site, type);
        }
        return faults.isEmpty()
                ? SqlType.structured(javaClass, names, fields)
                : SqlType.unknown(javaClass);
    }

    private SqlType refuseRawType(TypeUse site, TypeMirror type) {
        return refuse(
                site,
                Mirrors.describe(type) + " without type arguments",
                "Declare it as "
                        + Mirrors.describe(Mirrors.elementOf(type).asType())
                        + " with concrete types.");
    }

    private SqlType refuse(TypeUse site, String what, String fix) {
        problems.add(
                FindingKind.NO_SQL_TYPE.at(
                        site.location(),
                        site.description()
                                + " uses "
                                + what
                                + ", for which Flink has no SQL type. It rejects every query that calls the function.",
                        fix));
        return SqlType.unknown(null);
    }

    /** A hint describes a view as the array or map that it holds. */
    private SqlType asDataView(SqlType type, String javaClass, TypeUse site) {
        if (type.isComposite()
                || type.root() == Root.UNKNOWN
                || !mirrors.isSubclass(javaClass, Names.DATA_VIEW)) {
            return type;
        }
        boolean list = mirrors.isSubclass(javaClass, Names.LIST_VIEW);
        if (type.root() != (list ? Root.ARRAY : Root.MAP)) {
            problems.add(
                    FindingKind.HINT_MISMATCH.at(
                            site.location(),
                            site.description()
                                    + " is a "
                                    + Names.simple(javaClass)
                                    + " of the type "
                                    + type
                                    + ". Flink rejects every query that calls the function.",
                            list ? "Describe it as ARRAY<...>." : "Describe it as MAP<..., ...>."));
            return SqlType.unknown(javaClass);
        }
        return SqlType.structured(
                list ? Names.LIST_VIEW : Names.MAP_VIEW,
                List.of(list ? "list" : "map"),
                List.of(type.withNullable(true).bridgedTo(list ? Names.LIST : Names.MAP)));
    }

    /** The outermost type follows the declared class where it can. Inner types do not. */
    private SqlType closestBridging(SqlType type, String javaClass) {
        String current = type.javaClass();
        if (javaClass.equals(Names.OBJECT)
                || (current != null && mirrors.isSubclass(current, javaClass))) {
            return type;
        }
        return type.convertsFrom(javaClass, mirrors) || type.convertsTo(javaClass, mirrors)
                ? type.bridgedTo(javaClass)
                : type;
    }

    /**
     * The {@code Class} that reflection has for the type: none for a variable or a generic array.
     */
    private @Nullable String reifiedClass(TypeMirror type) {
        TypeMirror element = type;
        while (element.getKind() == TypeKind.ARRAY) {
            element = ((ArrayType) element).getComponentType();
        }
        boolean generic =
                element.getKind() == TypeKind.TYPEVAR
                        || element.getKind() == TypeKind.WILDCARD
                        || (type.getKind() == TypeKind.ARRAY
                                && !Mirrors.argumentsOf(element).isEmpty());
        return generic ? null : mirrors.erase(type);
    }

    private @Nullable String binaryName(TypeMirror type) {
        if (type.getKind() == TypeKind.DECLARED) {
            return mirrors.elements().getBinaryName(Mirrors.elementOf(type)).toString();
        }
        return type.getKind().isPrimitive() ? mirrors.erase(type) : null;
    }
}
