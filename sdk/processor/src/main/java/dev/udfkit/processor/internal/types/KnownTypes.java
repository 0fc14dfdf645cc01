package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Mirrors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** What one compilation has worked out about types, since its functions share most of them. */
public final class KnownTypes {
    /** The faultless types that no hint applies to, by {@link #keyOf}. */
    final Map<String, SqlType> byJavaType = new HashMap<>();

    /** The faultless type strings. */
    final Map<String, SqlType> byTypeString = new HashMap<>();

    private final Mirrors mirrors;
    private final Map<TypeElement, Structure> structures = new HashMap<>();

    public KnownTypes(Mirrors mirrors) {
        this.mirrors = mirrors;
    }

    Structure structureOf(TypeElement type) {
        Structure structure = structures.get(type);
        if (structure == null) {
            structure = new Structure(type, mirrors);
            structures.put(type, structure);
        }
        return structure;
    }

    /**
     * Names a type that means the same wherever it stands: one of library classes alone, with all
     * their type arguments. Returns null for any other.
     */
    @Nullable String keyOf(TypeMirror type) {
        if (type.getKind() != TypeKind.DECLARED) {
            return type.getKind().isPrimitive() ? mirrors.erase(type) : null;
        }
        String key = mirrors.erase(type);
        List<? extends TypeMirror> arguments = Mirrors.argumentsOf(type);
        if (!Mirrors.isLibraryClass(key)
                || arguments.size()
                        != Mirrors.argumentsOf(Mirrors.elementOf(type).asType()).size()) {
            return null;
        }
        for (TypeMirror argument : arguments) {
            String inner = keyOf(argument);
            if (inner == null) {
                return null;
            }
            key += " " + inner;
        }
        return key;
    }
}
