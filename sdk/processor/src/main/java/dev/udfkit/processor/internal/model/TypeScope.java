package dev.udfkit.processor.internal.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/**
 * The supertypes in which Flink looks up type variables: those of the function, and of each
 * structured type that it has entered on the way to a field.
 */
public final class TypeScope {
    public static final TypeScope EMPTY = new TypeScope(List.of());

    private final List<TypeMirror> types;

    private TypeScope(List<TypeMirror> types) {
        this.types = types;
    }

    /** This scope with a class type and its supertypes added. */
    public TypeScope enter(TypeMirror type) {
        List<TypeMirror> entered = new ArrayList<>(types);
        addWithSupertypes(type, entered, new HashSet<>());
        return new TypeScope(entered);
    }

    private static void addWithSupertypes(
            TypeMirror type, List<TypeMirror> into, Set<Element> seen) {
        if (type.getKind() == TypeKind.NONE) {
            return;
        }
        TypeElement element = Mirrors.elementOf(type);
        if (seen.add(element)) {
            into.add(type);
            for (TypeMirror implemented : element.getInterfaces()) {
                addWithSupertypes(implemented, into, seen);
            }
            addWithSupertypes(element.getSuperclass(), into, seen);
        }
    }

    /** What a type variable stands for, if the scope says. Any other type is returned as it is. */
    public TypeMirror resolve(TypeMirror type) {
        TypeMirror resolved = type;
        for (int i = types.size() - 1; i >= 0 && resolved.getKind() == TypeKind.TYPEVAR; i--) {
            List<? extends TypeMirror> arguments = Mirrors.argumentsOf(types.get(i));
            if (!arguments.isEmpty()) {
                int position =
                        Mirrors.elementOf(types.get(i))
                                .getTypeParameters()
                                .indexOf(((TypeVariable) resolved).asElement());
                if (position >= 0) {
                    resolved = arguments.get(position);
                }
            }
        }
        return resolved;
    }

    /** Whether the scope has already entered exactly this type. */
    public boolean contains(TypeMirror type) {
        for (TypeMirror entered : types) {
            if (Mirrors.elementOf(entered).equals(Mirrors.elementOf(type))
                    && Mirrors.identify(entered).equals(Mirrors.identify(type))) {
                return true;
            }
        }
        return false;
    }
}
