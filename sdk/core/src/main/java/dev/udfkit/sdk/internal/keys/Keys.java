package dev.udfkit.sdk.internal.keys;

import dev.udfkit.sdk.ReceivesNulls;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.table.api.ValidationException;
import org.jspecify.annotations.Nullable;

/** Turns a row's arguments into the one key under which a tree counts them, and back. */
public final class Keys {
    /** Reads the key that starts at an offset. */
    public interface Decoder<T> {
        T decode(byte[] bytes, int from);
    }

    private Keys() {}

    public static byte[] of(Object value) {
        KeyWriter out = new KeyWriter(KeyType.expectedBytes(value));
        KeyType.write(value, out);
        return out.toKey();
    }

    public static byte[] of(Object key, @Nullable Object carried) {
        KeyWriter out = new KeyWriter(KeyType.expectedBytes(key) + KeyType.expectedBytes(carried));
        KeyType.write(key, out);
        KeyType.write(carried, out);
        return out.toKey();
    }

    // The key was made from a T. Only a function whose argument type changed since its savepoint
    // can find something else, and it fails on that.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> T value(byte[] bytes, int from) {
        return (T) Objects.requireNonNull(KeyType.read(new KeyReader(bytes, from)));
    }

    @SuppressWarnings("unchecked") // As above.
    public static <K, V> Map.Entry<K, V> pair(byte[] bytes, int from) {
        KeyReader in = new KeyReader(bytes, from);
        return new AbstractMap.SimpleImmutableEntry<>((K) KeyType.read(in), (V) KeyType.read(in));
    }

    /** Refuses, before any job runs, a function whose declared arguments could never be keys. */
    public static void checkArguments(Class<?> base, Class<?> function, int arguments) {
        if (arguments == 1 && ReceivesNulls.class.isAssignableFrom(function)) {
            throw new ValidationException(
                    function.getName()
                            + " implements ReceivesNulls, but NULL has no place among ordered values."
                            + " Remove the interface, and replace NULL in the query with COALESCE."
                            + " See docs/ordered-state.md#types-and-order in udfkit.");
        }
        for (int position = 0; position < arguments; position++) {
            Type type = TypeExtractor.getParameterType(base, function, position);
            Type raw =
                    type instanceof ParameterizedType
                            ? ((ParameterizedType) type).getRawType()
                            : type;
            if (raw instanceof Class && !KeyType.admits((Class<?>) raw)) {
                throw new ValidationException(
                        function.getName() + ": " + KeyType.refusal((Class<?>) raw));
            }
        }
    }
}
