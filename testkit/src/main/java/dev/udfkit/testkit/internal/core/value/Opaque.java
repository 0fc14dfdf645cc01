package dev.udfkit.testkit.internal.core.value;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The plain value of a type that only its serializer can look into, such as RAW. */
public final class Opaque {
    private final Bytes serialized;
    private final Object object;

    /** The object must be a private copy. It serves to compare and to print. */
    public Opaque(Bytes serialized, Object object) {
        this.serialized = serialized;
        this.object = object;
    }

    public Bytes serialized() {
        return serialized;
    }

    /** Its elements, if it is a list. */
    public Optional<List<?>> elements() {
        return object instanceof List ? Optional.of((List<?>) object) : Optional.empty();
    }

    /** Whether it is a collection or a map without elements. */
    public boolean isEmpty() {
        return (object instanceof Collection && ((Collection<?>) object).isEmpty())
                || (object instanceof Map && ((Map<?, ?>) object).isEmpty());
    }

    /** Either test is enough: many classes lack {@code equals}, and sets write in any order. */
    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Opaque)) {
            return false;
        }
        Opaque that = (Opaque) other;
        return serialized.equals(that.serialized) || Objects.deepEquals(object, that.object);
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        String text = object.toString();
        boolean showsAddress =
                text.equals(
                        object.getClass().getName() + "@" + Integer.toHexString(object.hashCode()));
        return showsAddress ? object.getClass().getSimpleName() + " " + serialized : text;
    }
}
