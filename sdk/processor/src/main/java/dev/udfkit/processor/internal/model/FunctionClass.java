package dev.udfkit.processor.internal.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A class that extends one of Flink's function classes. */
public final class FunctionClass {
    private final TypeElement element;
    private final FlinkBase kind;
    private final List<TypeMirror> typeArguments = new ArrayList<>();
    private final List<TypeElement> classes;
    private final Mirrors mirrors;
    private final Sources sources;
    private final TypeScope scope;
    private final boolean usesSdk;
    private final boolean belongsToConnector;
    private final boolean specialized;
    private final List<VariableElement> fields = new ArrayList<>();
    private final List<ExecutableElement> constructors = new ArrayList<>();
    private final Map<String, List<ExecutableElement>> declared = new LinkedHashMap<>();
    private final Map<String, List<ReflectedMethod>> reflected = new HashMap<>();

    private FunctionClass(
            FlinkBase kind,
            List<TypeElement> classes,
            TypeElement flinkBase,
            Mirrors mirrors,
            Sources sources) {
        this.element = classes.get(0);
        this.kind = kind;
        this.classes = classes;
        this.mirrors = mirrors;
        this.sources = sources;
        this.scope = TypeScope.EMPTY.enter(mirrors.types().erasure(element.asType()));
        for (Element parameter : flinkBase.getTypeParameters()) {
            typeArguments.add(scope.resolve(parameter.asType()));
        }
        String top =
                classes.size() > 1 ? mirrors.erase(classes.get(classes.size() - 1).asType()) : "";
        this.usesSdk = classes.size() > 1 && isBaseClass(classes.get(classes.size() - 1));
        this.belongsToConnector = top.startsWith(Names.FUNCTIONS);

        Set<TypeElement> interfaces = new LinkedHashSet<>();
        for (TypeElement type : classes) {
            readMembers(type);
            for (TypeMirror implemented : type.getInterfaces()) {
                interfaces.addAll(Mirrors.supertypes(Mirrors.elementOf(implemented)));
            }
        }
        boolean specializes = false;
        for (TypeElement implemented : interfaces) {
            String name = mirrors.erase(implemented.asType());
            specializes |= name.equals(Names.FUNCTIONS + "SpecializedFunction");
            // Interfaces such as SpecializedFunction bring back what Flink's base class implements.
            if (!name.equals(Names.FUNCTIONS + "FunctionDefinition")) {
                readMembers(implemented);
            }
        }
        this.specialized = specializes;
    }

    private void readMembers(TypeElement owner) {
        boolean isInterface = owner.getKind().isInterface();
        for (Element member : owner.getEnclosedElements()) {
            ElementKind kind = member.getKind();
            if (kind == ElementKind.METHOD && !(isInterface && isStatic(member))) {
                String name = member.getSimpleName().toString();
                List<ExecutableElement> overloads = declared.get(name);
                if (overloads == null) {
                    overloads = new ArrayList<>();
                    declared.put(name, overloads);
                }
                overloads.add((ExecutableElement) member);
            } else if (kind == ElementKind.FIELD && !isStatic(member)) {
                fields.add((VariableElement) member);
            } else if (kind == ElementKind.CONSTRUCTOR && owner.equals(element)) {
                constructors.add((ExecutableElement) member);
            }
        }
    }

    private static boolean isBaseClass(TypeElement type) {
        return Annotation.on(type, Names.BASE_CLASS) != null;
    }

    private static boolean isStatic(Element member) {
        return member.getModifiers().contains(Modifier.STATIC);
    }

    /** Reads a function, or returns null if the class is none. */
    public static @Nullable FunctionClass read(TypeElement type, Mirrors mirrors, Sources sources) {
        List<TypeElement> chain = Mirrors.superclasses(type);
        for (int i = 1; i < chain.size(); i++) {
            FlinkBase kind = FlinkBase.withBaseClass(mirrors.erase(chain.get(i).asType()));
            if (kind != null) {
                return new FunctionClass(kind, chain.subList(0, i), chain.get(i), mirrors, sources);
            }
        }
        return null;
    }

    public TypeElement element() {
        return element;
    }

    /** The simple name, for messages. */
    public String name() {
        return element.getNestingKind() == NestingKind.ANONYMOUS
                ? "This anonymous class"
                : element.getSimpleName().toString();
    }

    public FlinkBase kind() {
        return kind;
    }

    public Mirrors mirrors() {
        return mirrors;
    }

    public Sources sources() {
        return sources;
    }

    public TypeScope scope() {
        return scope;
    }

    /** The class and its superclasses below Flink's base class, nearest first. */
    public List<TypeElement> classes() {
        return classes;
    }

    /** The instance fields of those classes. */
    public List<VariableElement> fields() {
        return fields;
    }

    /** The constructors of the class itself. */
    public List<ExecutableElement> constructors() {
        return constructors;
    }

    public boolean isSubtypeOf(String name) {
        return mirrors.isSubclass(mirrors.erase(element.asType()), name);
    }

    /** All methods declared below Flink's base class, in classes and in interfaces. */
    public List<ExecutableElement> declaredMethods() {
        List<ExecutableElement> all = new ArrayList<>();
        for (List<ExecutableElement> overloads : declared.values()) {
            all.addAll(overloads);
        }
        return all;
    }

    /** The methods of that name, whatever their modifiers and even if overridden. */
    public List<ExecutableElement> declaredMethods(String name) {
        return declared.getOrDefault(name, List.of());
    }

    public boolean declares(String method) {
        return declared.containsKey(method);
    }

    /** Whether the types come from code of its own. The sdk's overrides keep the declared ones. */
    public boolean infersOwnTypes() {
        for (ExecutableElement method : declaredMethods("getTypeInference")) {
            if (!isBaseClass(Mirrors.ownerOf(method))) {
                return true;
            }
        }
        return false;
    }

    /** The methods of that name that Flink can call. */
    public List<ReflectedMethod> methods(String name) {
        List<ReflectedMethod> methods = declares(name) ? reflected.get(name) : List.of();
        if (methods == null) {
            methods = ReflectedMethod.predict(mirrors, element, declaredMethods(name));
            reflected.put(name, methods);
        }
        return methods;
    }

    /** The callable {@code eval} or {@code accumulate} methods. */
    public List<ReflectedMethod> mainMethods() {
        return methods(kind.mainMethod());
    }

    /** The first type argument of Flink's base class. Scalar functions have none. */
    public TypeMirror outputType() {
        return typeArguments.get(0);
    }

    /** The second type argument of Flink's base class. Only aggregating functions have one. */
    public TypeMirror accumulatorType() {
        return typeArguments.get(1);
    }

    /** The class of a type from one of the function's methods, with type variables filled in. */
    public String classOf(TypeMirror type) {
        return mirrors.erase(scope.resolve(type));
    }

    /** Spells a type from one of the function's methods, with type variables filled in. */
    public String describe(TypeMirror type) {
        return Mirrors.describe(scope.resolve(type));
    }

    /** Whether the class extends one of udfkit's base classes. */
    public boolean usesSdk() {
        return usesSdk;
    }

    /** Whether a base class declares {@code eval} or {@code accumulate}, and calls a hook. */
    public boolean takesArgumentsInHook() {
        List<ExecutableElement> methods = declaredMethods(kind.mainMethod());
        return usesSdk
                && !methods.isEmpty()
                && isBaseClass(Mirrors.ownerOf(methods.get(methods.size() - 1)));
    }

    /** Whether the method overrides one that a base class or an interface of udfkit declares. */
    public boolean implementsHook(ExecutableElement method) {
        for (ExecutableElement hook : declaredMethods(method.getSimpleName().toString())) {
            if (isBaseClass(Mirrors.ownerOf(hook))
                    && mirrors.elements().overrides(method, hook, element)) {
                return true;
            }
        }
        return false;
    }

    /** Whether another instance, made while planning, is the one that runs. */
    public boolean isSpecialized() {
        return specialized;
    }

    /** Whether a connector calls it, through a base class such as {@code LookupFunction}. */
    public boolean belongsToConnector() {
        return belongsToConnector;
    }
}
