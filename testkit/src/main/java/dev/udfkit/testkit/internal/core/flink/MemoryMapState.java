package dev.udfkit.testkit.internal.core.flink;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One key's map state. As objects it is a live hash map, like the heap backend's. As bytes it hands
 * out copies, in the order of the serialized keys, like RocksDB.
 */
final class MemoryMapState extends IteratedMapState implements Aging {
    private final Set<@Nullable Object> aged = new HashSet<>();
    private final StateViews.Cell keys;
    private final StateViews.Cell values;
    private final boolean asBytes;
    private final Map<@Nullable Object, @Nullable Object> stored;

    MemoryMapState(StateViews.Cell keys, StateViews.Cell values, boolean asBytes) {
        this.keys = keys;
        this.values = values;
        this.asBytes = asBytes;
        stored =
                asBytes
                        ? new TreeMap<>((a, b) -> Arrays.compareUnsigned((byte[]) a, (byte[]) b))
                        : new HashMap<>();
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return values.load(stored.get(storedKey(key)));
    }

    @Override
    public void put(@Nullable Object key, @Nullable Object value) {
        Object storedKey = storedKey(key);
        stored.put(storedKey, values.store(value));
        aged.remove(storedKey);
    }

    @Override
    public void putAll(Map<@Nullable Object, @Nullable Object> entries) {
        entries.forEach(this::put);
    }

    @Override
    public void remove(@Nullable Object key) {
        stored.remove(storedKey(key));
    }

    @Override
    public boolean contains(@Nullable Object key) {
        return stored.containsKey(storedKey(key));
    }

    @Override
    public boolean isEmpty() {
        return stored.isEmpty();
    }

    @Override
    public void clear() {
        stored.clear();
    }

    @Override
    public void age() {
        aged.addAll(stored.keySet());
    }

    @Override
    public void expire() {
        aged.forEach(stored::remove);
    }

    private @Nullable Object storedKey(@Nullable Object key) {
        return keys.store(asBytes ? requireNonNull(key, "RocksDB takes no null key.") : key);
    }

    @Override
    <T> Iterator<T> iterate(Function<Map.Entry<@Nullable Object, @Nullable Object>, T> part) {
        Iterator<Map.Entry<@Nullable Object, @Nullable Object>> entries =
                stored.entrySet().iterator();
        return new Iterator<>() {
            private @Nullable LoadedEntry last;

            @Override
            public boolean hasNext() {
                return entries.hasNext();
            }

            @Override
            public T next() {
                last = new LoadedEntry(entries.next());
                return part.apply(last);
            }

            @Override
            public void remove() {
                entries.remove();
                requireNonNull(last).isGone = asBytes;
            }
        };
    }

    private final class LoadedEntry
            extends AbstractMap.SimpleEntry<@Nullable Object, @Nullable Object> {
        private final Map.Entry<@Nullable Object, @Nullable Object> source;

        /** On RocksDB an entry has no value once its iterator has removed it. */
        private boolean isGone;

        LoadedEntry(Map.Entry<@Nullable Object, @Nullable Object> source) {
            super(keys.load(source.getKey()), values.load(source.getValue()));
            this.source = source;
        }

        @Override
        public @Nullable Object getValue() {
            return isGone ? null : super.getValue();
        }

        @Override
        public @Nullable Object setValue(@Nullable Object value) {
            if (isGone) {
                throw new IllegalStateException(
                        "RocksDB sets no value of an entry that was removed.");
            }
            aged.remove(source.getKey());
            source.setValue(values.store(value));
            return super.setValue(value);
        }
    }
}
