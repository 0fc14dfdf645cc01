package dev.udfkit.processor.internal.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A public method as {@code Class.getMethods()} will return it, which may be a bridge. */
public final class ReflectedMethod {
    private static final List<String> WIDENING =
            List.of("byte", "short", "int", "long", "float", "double");

    private final Mirrors mirrors;
    private final ExecutableElement element;
    private final @Nullable ExecutableElement bridged;
    private final List<TypeMirror> parameterTypes = new ArrayList<>();
    private final List<String> parameterClasses = new ArrayList<>();
    private final TypeMirror returnType;
    private final boolean varArgs;

    /**
     * Describes a declared method or constructor or, given {@code bridged}, the bridge to it that
     * has the erased signature of {@code bridged}.
     */
    public ReflectedMethod(
            Mirrors mirrors, ExecutableElement element, @Nullable ExecutableElement bridged) {
        this.mirrors = mirrors;
        this.element = element;
        this.bridged = bridged;
        for (VariableElement parameter : (bridged == null ? element : bridged).getParameters()) {
            parameterClasses.add(mirrors.erase(parameter.asType()));
            parameterTypes.add(
                    bridged == null
                            ? parameter.asType()
                            : mirrors.types().erasure(parameter.asType()));
        }
        returnType =
                bridged == null
                        ? element.getReturnType()
                        : mirrors.types().erasure(bridged.getReturnType());
        varArgs =
                element.isVarArgs()
                        && (bridged == null || !Mirrors.isJavac(mirrors.elements()))
                        && Names.isArray(parameterClasses.get(parameterClasses.size() - 1));
    }

    /** The public methods of that name in a class, with the bridges that the compiler will add. */
    static List<ReflectedMethod> predict(
            Mirrors mirrors, TypeElement type, List<ExecutableElement> declared) {
        List<ReflectedMethod> own = new ArrayList<>();
        for (ExecutableElement method : declared) {
            if (!type.equals(method.getEnclosingElement())) {
                return predictWithInheritance(mirrors, type, declared);
            }
            if (method.getModifiers().contains(Modifier.PUBLIC)) {
                own.add(new ReflectedMethod(mirrors, method, null));
            }
        }
        return own;
    }

    private static List<ReflectedMethod> predictWithInheritance(
            Mirrors mirrors, TypeElement type, List<ExecutableElement> declared) {
        Map<String, ReflectedMethod> plain = new LinkedHashMap<>();
        Map<String, ReflectedMethod> bridges = new LinkedHashMap<>();
        for (ExecutableElement method : declared) {
            ExecutableElement implementation = method;
            for (ExecutableElement other : declared) {
                if (!other.equals(implementation)
                        && mirrors.elements().overrides(other, implementation, type)) {
                    implementation = other;
                }
            }
            if (!implementation.getModifiers().contains(Modifier.PUBLIC)) {
                continue;
            }
            if (implementation.equals(method) && !needsAccessBridge(method, type)) {
                ReflectedMethod reflected = new ReflectedMethod(mirrors, method, null);
                plain.putIfAbsent(reflected.descriptor(), reflected);
            } else {
                ReflectedMethod bridge = new ReflectedMethod(mirrors, implementation, method);
                bridges.putIfAbsent(bridge.descriptor(), bridge);
            }
        }
        for (ReflectedMethod bridge : bridges.values()) {
            plain.putIfAbsent(bridge.descriptor(), bridge);
        }
        return new ArrayList<>(plain.values());
    }

    /** Compilers repeat the public methods of a non-public class in its first public subclass. */
    private static boolean needsAccessBridge(ExecutableElement method, TypeElement type) {
        Element owner = Mirrors.ownerOf(method);
        return !owner.equals(type)
                && owner.getKind().isClass()
                && !owner.getModifiers().contains(Modifier.PUBLIC)
                && Collections.disjoint(
                        method.getModifiers(),
                        Set.of(Modifier.FINAL, Modifier.STATIC, Modifier.ABSTRACT));
    }

    private String descriptor() {
        return parameterClasses + mirrors.erase(returnType);
    }

    /** The declaration that runs, and whose annotations a bridge carries too. */
    public ExecutableElement element() {
        return element;
    }

    /** The method whose erased signature this bridge has, or null if it is no bridge. */
    public @Nullable ExecutableElement bridged() {
        return bridged;
    }

    /** Whether it only leads to an override, and so is no overload of its own. */
    public boolean repeatsOverride() {
        return bridged != null && !element.equals(bridged);
    }

    public int arity() {
        return parameterTypes.size();
    }

    public VariableElement parameter(int position) {
        return element.getParameters().get(position);
    }

    public TypeMirror parameterType(int position) {
        return parameterTypes.get(position);
    }

    public List<String> parameterClasses() {
        return parameterClasses;
    }

    public TypeMirror returnType() {
        return returnType;
    }

    public boolean isVoid() {
        return returnType.getKind() == TypeKind.VOID;
    }

    /** Whether reflection sees varargs, which javac's bridges lose and ecj's keep. */
    public boolean isVarArgs() {
        return varArgs;
    }

    /**
     * Whether Flink finds the method callable with arguments of these classes. It boxes and widens
     * as Java does. A null stands for a class that is not known, and fits anything.
     */
    public boolean accepts(List<? extends @Nullable String> arguments, boolean unboxing) {
        int fixed = isVarArgs() ? arity() - 1 : arity();
        if (isVarArgs() ? arguments.size() < fixed : arguments.size() != fixed) {
            return false;
        }
        // Like Flink, let the variable part take up an argument that a fixed parameter refused.
        int taken = 0;
        for (int i = 0; i < fixed; i++) {
            if (isAssignable(mirrors, arguments.get(taken), parameterClasses.get(i), unboxing)) {
                taken++;
            }
        }
        if (isVarArgs()) {
            String array = parameterClasses.get(fixed);
            if (taken == arguments.size() - 1
                    && isAssignable(mirrors, arguments.get(taken), array, unboxing)) {
                return true;
            }
            while (taken < arguments.size()
                    && isAssignable(
                            mirrors, arguments.get(taken), Names.componentOf(array), unboxing)) {
                taken++;
            }
        }
        return taken == arguments.size();
    }

    /** Whether Flink passes a value of one class where another is declared. */
    public static boolean isAssignable(
            Mirrors mirrors, @Nullable String from, String to, boolean unboxing) {
        if (from == null || from.equals(to)) {
            return true;
        }
        if (!Names.isPrimitive(to)) {
            return mirrors.isSubclass(Names.boxed(from), to);
        }
        String primitive = unboxing ? Names.unboxed(from) : from;
        int rank = WIDENING.indexOf(primitive.equals("char") ? "short" : primitive);
        return primitive.equals(to) || (rank >= 0 && rank < WIDENING.indexOf(to));
    }

    /** The name and parameter types, for messages. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", element.getSimpleName() + "(", ")");
        for (TypeMirror type : parameterTypes) {
            text.add(Mirrors.describe(type));
        }
        return isVarArgs() ? text.toString().replace("[])", "...)") : text.toString();
    }
}
