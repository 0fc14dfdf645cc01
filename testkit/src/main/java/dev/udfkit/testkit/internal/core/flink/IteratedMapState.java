package dev.udfkit.testkit.internal.core.flink;

import java.util.Iterator;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.api.common.state.MapState;
import org.jspecify.annotations.Nullable;

/** Map state whose four ways to iterate are one. */
abstract class IteratedMapState implements MapState<@Nullable Object, @Nullable Object> {
    abstract <T> Iterator<T> iterate(
            Function<Map.Entry<@Nullable Object, @Nullable Object>, T> part);

    @Override
    public final Iterable<Map.Entry<@Nullable Object, @Nullable Object>> entries() {
        return this::iterator;
    }

    @Override
    public final Iterable<@Nullable Object> keys() {
        return () -> iterate(Map.Entry::getKey);
    }

    @Override
    public final Iterable<@Nullable Object> values() {
        return () -> iterate(Map.Entry::getValue);
    }

    @Override
    public final Iterator<Map.Entry<@Nullable Object, @Nullable Object>> iterator() {
        return iterate(entry -> entry);
    }
}
