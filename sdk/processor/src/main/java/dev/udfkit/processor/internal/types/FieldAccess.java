package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Sources;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** How code beside an annotated method takes a record or a POJO apart, and builds one. */
public final class FieldAccess {
    private final TypeElement type;
    private final Element user;
    private final Mirrors mirrors;
    private final Structure structure;
    private final List<VariableElement> fields;

    FieldAccess(TypeElement type, Element user, Mirrors mirrors) {
        this.type = type;
        this.user = user;
        this.mirrors = mirrors;
        this.structure = new Structure(type, mirrors, member -> mirrors.isVisible(member, user));
        this.fields = structure.declaredFields();
    }

    /** Ecj sorts the fields of a class file by name. */
    boolean knowsOrder(Sources sources) {
        return Mirrors.isJavac(mirrors.elements())
                || fields.size() == 1
                || fields.stream().allMatch(sources::contains);
    }

    /** The fields, in the order of the columns. */
    public List<VariableElement> fields() {
        return fields;
    }

    /** What follows the dot in an expression that reads a field, or null if nothing can. */
    public @Nullable String reader(VariableElement field) {
        if (structure.isRecord()) {
            return field.getSimpleName() + "()";
        }
        if (mirrors.isVisible(field, user)) {
            return field.getSimpleName().toString();
        }
        ExecutableElement getter = structure.getterOf(field);
        return getter == null ? null : getter.getSimpleName() + "()";
    }

    /** The fields that the constructor takes, in its order. The others are set after it. */
    public List<VariableElement> constructorFields() {
        if (structure.isRecord()) {
            return fields;
        }
        return structure.hasAssigningConstructor() ? structure.fields() : List.of();
    }

    /** The method that sets a field, or null if it is to be assigned. */
    public @Nullable ExecutableElement setter(VariableElement field) {
        return isAssignable(field) ? null : structure.setterOf(field);
    }

    private boolean isAssignable(VariableElement field) {
        return mirrors.isVisible(field, user) && !field.getModifiers().contains(Modifier.FINAL);
    }

    List<VariableElement> unreadableFields() {
        List<VariableElement> unreadable = new ArrayList<>(fields);
        unreadable.removeIf(field -> reader(field) != null);
        return unreadable;
    }

    boolean canBuild() {
        if (structure.isRecord()) {
            return true;
        }
        if (type.getNestingKind().isNested() && !type.getModifiers().contains(Modifier.STATIC)) {
            return false;
        }
        return structure.hasAssigningConstructor()
                || (structure.hasDefaultConstructor()
                        && fields.stream()
                                .allMatch(field -> isAssignable(field) || setter(field) != null));
    }
}
