package dev.udfkit.processor.internal.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Typed access to the values written in an annotation. A value left at its default is absent. */
public final class Annotation {
    private final Location location;
    private final Map<String, Object> values = new HashMap<>();

    private Annotation(Element owner, AnnotationMirror mirror) {
        location = Location.of(owner, mirror);
        for (Map.Entry<? extends ExecutableElement, ? extends AnnotationValue> entry :
                mirror.getElementValues().entrySet()) {
            values.put(entry.getKey().getSimpleName().toString(), entry.getValue().getValue());
        }
    }

    /** The annotation of that name on the element, or null. */
    public static @Nullable Annotation on(Element element, String name) {
        for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
            if (Mirrors.elementOf(mirror.getAnnotationType())
                    .getQualifiedName()
                    .contentEquals(name)) {
                return new Annotation(element, mirror);
            }
        }
        return null;
    }

    /** Every {@code @FunctionHint} on the element, in or outside the container of repeated ones. */
    public static List<Annotation> functionHints(Element element) {
        if (element.getAnnotationMirrors().isEmpty()) {
            return List.of();
        }
        List<Annotation> hints = new ArrayList<>();
        Annotation single = on(element, Names.FUNCTION_HINT);
        if (single != null) {
            hints.add(single);
        }
        Annotation container = on(element, Names.FUNCTION_HINT + "s");
        if (container != null) {
            hints.addAll(Objects.requireNonNullElse(container.annotations("value"), List.of()));
        }
        return hints;
    }

    /** The first of Flink's hints on the element or on its parameters, or null. */
    public static @Nullable Location anyHint(Element element) {
        List<Element> candidates = new ArrayList<>(List.of(element));
        if (element instanceof ExecutableElement) {
            candidates.addAll(((ExecutableElement) element).getParameters());
        }
        for (Element candidate : candidates) {
            for (AnnotationMirror mirror : candidate.getAnnotationMirrors()) {
                if (Mirrors.nameOf(Mirrors.elementOf(mirror.getAnnotationType()))
                        .startsWith(Names.HINTS)) {
                    return Location.of(candidate, mirror);
                }
            }
        }
        return null;
    }

    public Location location() {
        return location;
    }

    /** A string, or null if it is absent or empty. */
    public @Nullable String string(String name) {
        String value = value(name, String.class);
        return value == null || value.isEmpty() ? null : value;
    }

    public @Nullable Integer integer(String name) {
        return value(name, Integer.class);
    }

    public boolean isTrue(String name) {
        return Boolean.TRUE.equals(value(name, Boolean.class));
    }

    public boolean isFalse(String name) {
        return Boolean.FALSE.equals(value(name, Boolean.class));
    }

    public @Nullable TypeMirror type(String name) {
        return value(name, TypeMirror.class);
    }

    /** The name of an enum constant. */
    public @Nullable String constant(String name) {
        VariableElement constant = value(name, VariableElement.class);
        return constant == null ? null : constant.getSimpleName().toString();
    }

    public @Nullable Annotation annotation(String name) {
        AnnotationMirror nested = value(name, AnnotationMirror.class);
        return nested == null ? null : new Annotation(location.element(), nested);
    }

    public @Nullable List<String> strings(String name) {
        return list(name, String.class);
    }

    public @Nullable List<String> constants(String name) {
        List<VariableElement> constants = list(name, VariableElement.class);
        if (constants == null) {
            return null;
        }
        List<String> names = new ArrayList<>();
        for (VariableElement constant : constants) {
            names.add(constant.getSimpleName().toString());
        }
        return names;
    }

    public @Nullable List<Annotation> annotations(String name) {
        List<AnnotationMirror> mirrors = list(name, AnnotationMirror.class);
        if (mirrors == null) {
            return null;
        }
        List<Annotation> nested = new ArrayList<>();
        for (AnnotationMirror mirror : mirrors) {
            nested.add(new Annotation(location.element(), mirror));
        }
        return nested;
    }

    private <T> @Nullable T value(String name, Class<T> type) {
        Object value = values.get(name);
        return value == null ? null : checked(value, type);
    }

    private <T> @Nullable List<T> list(String name, Class<T> type) {
        Object value = values.get(name);
        if (value == null) {
            return null;
        }
        if (!(value instanceof List)) {
            return List.of(checked(value, type));
        }
        List<T> result = new ArrayList<>();
        for (Object item : (List<?>) value) {
            result.add(checked(((AnnotationValue) item).getValue(), type));
        }
        return result;
    }

    private static <T> T checked(Object value, Class<T> type) {
        // Compilers put the string "<error>" where a value did not compile.
        if (!type.isInstance(value) || "<error>".equals(value)) {
            throw new UnresolvedException();
        }
        return type.cast(value);
    }
}
