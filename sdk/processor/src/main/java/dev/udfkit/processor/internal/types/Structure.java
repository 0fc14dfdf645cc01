package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Flink's rules for a class whose fields become the fields of a structured type. */
public final class Structure {
    private static final Comparator<Element> BY_NAME =
            (first, second) ->
                    first.getSimpleName().toString().compareTo(second.getSimpleName().toString());

    private final TypeElement type;
    private final Mirrors mirrors;
    private final List<VariableElement> fields = new ArrayList<>();
    private final List<ExecutableElement> accessors = new ArrayList<>();
    private final List<ExecutableElement> constructors = new ArrayList<>();
    private final Map<ExecutableElement, List<VariableElement>> assigning = new LinkedHashMap<>();
    private boolean hasUnnamedCandidate;

    public Structure(TypeElement type, Mirrors mirrors) {
        this(type, mirrors, member -> member.getModifiers().contains(Modifier.PUBLIC));
    }

    /** For a caller other than Flink, which may see more than the public members. */
    Structure(TypeElement type, Mirrors mirrors, Predicate<Element> isVisible) {
        this.type = type;
        this.mirrors = mirrors;
        for (TypeElement owner : Mirrors.superclasses(type)) {
            for (Element member : owner.getEnclosedElements()) {
                boolean callable =
                        member instanceof ExecutableElement
                                && isVisible.test(member)
                                && !member.getModifiers().contains(Modifier.ABSTRACT);
                if (member.getKind() == ElementKind.FIELD && Mirrors.isStored(member)) {
                    fields.add((VariableElement) member);
                } else if (callable && member.getKind() == ElementKind.METHOD) {
                    accessors.add((ExecutableElement) member);
                } else if (callable
                        && member.getKind() == ElementKind.CONSTRUCTOR
                        && owner.equals(type)) {
                    constructors.add((ExecutableElement) member);
                }
            }
        }
        for (ExecutableElement constructor : constructors) {
            if (constructor.getParameters().size() == fields.size()) {
                matchParameters(constructor);
            }
        }
    }

    /** The stored fields in the order of the SQL type: the constructor's, or else by name. */
    public List<VariableElement> fields() {
        if (!assigning.isEmpty()) {
            return assigning.values().iterator().next();
        }
        List<VariableElement> sorted = new ArrayList<>(fields);
        sorted.sort(BY_NAME);
        return sorted;
    }

    /** The stored fields in the order of their declaration, inherited ones first. */
    List<VariableElement> declaredFields() {
        List<TypeElement> owners = Mirrors.superclasses(type);
        List<VariableElement> sorted = new ArrayList<>(fields);
        sorted.sort(Comparator.comparingInt(field -> -owners.indexOf(Mirrors.ownerOf(field))));
        return sorted;
    }

    /** Whether exactly one constructor takes all of {@link #fields}, in that order. */
    boolean hasAssigningConstructor() {
        return assigning.size() == 1;
    }

    /** The public constructors. */
    public List<ExecutableElement> constructors() {
        return constructors;
    }

    public boolean hasDefaultConstructor() {
        for (ExecutableElement constructor : constructors) {
            if (constructor.getParameters().size() == (constructor.isVarArgs() ? 1 : 0)) {
                return true;
            }
        }
        return false;
    }

    /** Why Flink cannot take the class apart and put it together again; empty if it can. */
    List<Problem> problems(Sources sources, TypeUse site) {

        List<Problem> problems = new ArrayList<>();
        String name = type.getSimpleName().toString();
        Faults fault =
                (element, what, fix) ->
                        problems.add(
                                FindingKind.INVALID_STRUCTURED_TYPE.at(
                                        sources.contains(element)
                                                ? Location.of(element)
                                                : site.location(),
                                        what
                                                + ", so Flink cannot store "
                                                + name
                                                + " and rejects every query that calls the function.",
                                        fix));

        if (!type.getModifiers().contains(Modifier.PUBLIC)) {
            fault.add(
                    type,
                    name + " is not public",
                    type.getNestingKind().isNested()
                            ? "Declare it as: public static class " + name
                            : "Make it public.");
        } else if (type.getNestingKind().isNested()
                && !type.getModifiers().contains(Modifier.STATIC)
                && !isRecord()) {
            fault.add(
                    type,
                    name + " is an inner class",
                    "Declare it as: public static class " + name);
        }
        if (fields.isEmpty()) {
            fault.add(
                    type,
                    name + " has no field that is neither static nor transient",
                    "Give it a public field.");
        }
        boolean mutable = true;
        for (VariableElement field : fields) {
            String label = "The field '" + field.getSimpleName() + "'";
            boolean isPublic = field.getModifiers().contains(Modifier.PUBLIC);
            // After the first final field Flink relies on the constructor and looks for no setter.
            mutable &= !field.getModifiers().contains(Modifier.FINAL);
            if (!isPublic && getterOf(field) == null) {
                fault.add(
                        field,
                        label + " is not public and has no getter",
                        "Make it public, or add: public "
                                + Mirrors.describe(field.asType())
                                + " get"
                                + capitalized(field)
                                + "()");
            } else if (!isPublic && mutable && setterOf(field) == null) {
                fault.add(
                        field,
                        label + " is neither public nor final and has no setter",
                        "Make it public, or add: public void set"
                                + capitalized(field)
                                + "("
                                + declaration(field)
                                + ")");
            }
        }
        if (assigning.size() > 1) {
            fault.add(
                    type,
                    "Several constructors of " + name + " take all its fields",
                    "Keep one of them public.");
        } else if (assigning.isEmpty()
                && !hasUnnamedCandidate
                && problems.isEmpty()
                && !(mutable && hasDefaultConstructor())) {
            String all =
                    "public "
                            + name
                            + fields.stream()
                                    .map(Structure::declaration)
                                    .collect(Collectors.joining(", ", "(", ")"));
            if (mutable) {
                fault.add(
                        type,
                        name
                                + " has no public constructor that takes nothing, or all fields by name",
                        "Add: public " + name + "() or " + all);
            } else {
                fault.add(
                        type,
                        name
                                + " has a final field but no public constructor that takes all fields by name",
                        "Remove 'final', or add: " + all);
            }
        }
        return problems;
    }

    private interface Faults {
        void add(Element element, String what, String fix);
    }

    boolean isRecord() {
        return type.getKind().name().equals("RECORD");
    }

    private void matchParameters(ExecutableElement constructor) {
        List<VariableElement> matched = new ArrayList<>();
        List<String> parameterTypes = new ArrayList<>();
        boolean unnamed = true;
        for (VariableElement parameter : constructor.getParameters()) {
            unnamed &= parameter.getSimpleName().toString().startsWith("arg");
            parameterTypes.add(boxedIdentity(parameter.asType()));
            for (VariableElement field : fields) {
                if (normalized(field).equals(normalized(parameter))
                        && boxedIdentity(field.asType())
                                .equals(boxedIdentity(parameter.asType()))) {
                    matched.add(field);
                    break;
                }
            }
        }
        if (matched.size() == fields.size()) {
            assigning.put(constructor, matched);
        } else if (unnamed) {
            // The compiler does not read parameter names from every class file, but Flink may.
            for (VariableElement field : fields) {
                parameterTypes.remove(boxedIdentity(field.asType()));
            }
            hasUnnamedCandidate |= parameterTypes.isEmpty();
        }
    }

    @Nullable ExecutableElement getterOf(VariableElement field) {
        String name = normalized(field);
        List<String> names = List.of(name, "GET" + name, "IS" + name);
        for (ExecutableElement method : accessors) {
            if (method.getParameters().isEmpty()
                    && names.contains(normalized(method))
                    && Mirrors.identify(method.getReturnType())
                            .equals(Mirrors.identify(field.asType()))) {
                return method;
            }
        }
        return null;
    }

    @Nullable ExecutableElement setterOf(VariableElement field) {
        String name = normalized(field);
        List<String> names = List.of(name, "SET" + name, name + "$EQ");
        String fieldType = Mirrors.identify(field.asType());
        for (ExecutableElement method : accessors) {
            if (method.getParameters().size() == 1 && names.contains(normalized(method))) {
                TypeMirror parameter = method.getParameters().get(0).asType();
                String result = mirrors.erase(method.getReturnType());
                if ((result.equals("void") || result.equals(mirrors.erase(type.asType())))
                        && (Mirrors.identify(parameter).equals(fieldType)
                                || boxedIdentity(parameter).equals(fieldType))) {
                    return method;
                }
            }
        }
        return null;
    }

    private static String boxedIdentity(TypeMirror type) {
        return Names.boxed(Mirrors.identify(type));
    }

    private static String normalized(Element element) {
        return element.getSimpleName().toString().toUpperCase(Locale.ROOT).replace("_", "");
    }

    private static String capitalized(Element field) {
        String name = field.getSimpleName().toString();
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private static String declaration(VariableElement field) {
        return Mirrors.describe(field.asType()) + " " + field.getSimpleName();
    }
}
