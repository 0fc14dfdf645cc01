package dev.udfkit.processor.internal.model;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/**
 * The supertypes in which Flink looks up type variables: those of the function, and of each
 * structured type that it has entered on the way to a field.
 */
public final class TypeScope {
    public static final TypeScope EMPTY = new TypeScope(List.of());

    private final List<DeclaredType> types;

    private TypeScope(List<DeclaredType> types) {
        this.types = types;
    }

    /** This scope with a class type and its supertypes added. */
    public TypeScope enter(TypeMirror type) {
        List<DeclaredType> entered = new ArrayList<>(types);
        addWithSupertypes(type, entered, types.size());
        return new TypeScope(entered);
    }

    private static void addWithSupertypes(TypeMirror type, List<DeclaredType> into, int from) {
        TypeElement element = Mirrors.elementOf(type);
        for (int i = from; i < into.size(); i++) {
            if (into.get(i).asElement().equals(element)) {
                return;
            }
        }
        into.add((DeclaredType) type);
        for (TypeMirror implemented : element.getInterfaces()) {
            addWithSupertypes(implemented, into, from);
        }
        if (element.getSuperclass().getKind() != TypeKind.NONE) {
            addWithSupertypes(element.getSuperclass(), into, from);
        }
    }

    /** What a type variable stands for, if the scope says. Any other type is returned as it is. */
    public TypeMirror resolve(TypeMirror type) {
        TypeMirror resolved = type;
        for (int i = types.size() - 1; i >= 0 && resolved.getKind() == TypeKind.TYPEVAR; i--) {
            TypeParameterElement variable =
                    (TypeParameterElement) ((TypeVariable) resolved).asElement();
            DeclaredType entered = types.get(i);
            if (entered.asElement().equals(variable.getGenericElement())
                    && !entered.getTypeArguments().isEmpty()) {
                resolved =
                        entered.getTypeArguments()
                                .get(
                                        Mirrors.elementOf(entered)
                                                .getTypeParameters()
                                                .indexOf(variable));
            }
        }
        return resolved;
    }

    /** Whether the scope has already entered exactly this type. */
    public boolean contains(TypeMirror type) {
        TypeElement element = Mirrors.elementOf(type);
        for (DeclaredType entered : types) {
            if (entered.asElement().equals(element)
                    && Mirrors.identify(entered).equals(Mirrors.identify(type))) {
                return true;
            }
        }
        return false;
    }
}
