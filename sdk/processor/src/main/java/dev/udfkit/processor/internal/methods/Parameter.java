package dev.udfkit.processor.internal.methods;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.types.Mapping;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** A parameter of an annotated method. */
public final class Parameter {
    private final VariableElement element;
    private final Mapping mapping;

    Parameter(VariableElement element, Mapping mapping) {
        this.element = element;
        this.mapping = mapping;
    }

    VariableElement element() {
        return element;
    }

    public String name() {
        return element.getSimpleName().toString();
    }

    public Mapping mapping() {
        return mapping;
    }

    public boolean isOptional() {
        return mapping.shape() == Mapping.Shape.OPTIONAL;
    }

    boolean isMarkedNullable() {
        TypeMirror type = element.asType();
        List<AnnotationMirror> annotations = new ArrayList<>(element.getAnnotationMirrors());
        annotations.addAll(type.getAnnotationMirrors());
        if (type.getKind() == TypeKind.ARRAY) {
            // In "@Nullable byte[]" a type annotation lands on the bytes, but can only mean the
            // array.
            TypeMirror component = ((ArrayType) type).getComponentType();
            if (component.getKind().isPrimitive()) {
                annotations.addAll(component.getAnnotationMirrors());
            }
        }
        for (AnnotationMirror annotation : annotations) {
            if (Mirrors.elementOf(annotation.getAnnotationType())
                    .getSimpleName()
                    .contentEquals("Nullable")) {
                return true;
            }
        }
        return false;
    }
}
