package dev.udfkit.testkit.internal.core.flink;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.api.dataview.DataView;
import org.apache.flink.table.runtime.dataview.StateMapView;
import org.jspecify.annotations.Nullable;

/** Map state under a meter. RocksDB keeps each entry under a key of its own. */
final class MeteredMapState extends IteratedMapState implements MeteredView {
    /** An iterator over RocksDB seeks again after this many entries. */
    private static final int ENTRIES_PER_SEEK = 128;

    private final TypeSerializer<Object> keys;
    private final TypeSerializer<Object> values;
    private final StateMeter meter;
    private final Map<@Nullable Object, @Nullable Object> stored = new HashMap<>();

    MeteredMapState(TypeSerializer<Object> keys, TypeSerializer<Object> values, StateMeter meter) {
        this.keys = keys;
        this.values = values;
        this.meter = meter;
    }

    @Override
    public DataView view() {
        return new StateMapView.KeyedStateMapViewWithKeysNotNull<>(this);
    }

    @Override
    public long size() {
        long size = stored.isEmpty() ? 0 : Integer.BYTES;
        for (Map.Entry<@Nullable Object, @Nullable Object> entry : stored.entrySet()) {
            // One byte says whether the value is null.
            size +=
                    StateMeter.sizeOf(keys, entry.getKey())
                            + 1
                            + StateMeter.sizeOf(values, entry.getValue());
        }
        return size;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        Object value = stored.get(key);
        access(key, value);
        return value;
    }

    @Override
    public void put(@Nullable Object key, @Nullable Object value) {
        access(key, value);
        stored.put(key, value);
    }

    @Override
    public void putAll(Map<@Nullable Object, @Nullable Object> entries) {
        entries.forEach(this::put);
    }

    @Override
    public void remove(@Nullable Object key) {
        access(key, null);
        stored.remove(key);
    }

    @Override
    public boolean contains(@Nullable Object key) {
        access(key, stored.get(key));
        return stored.containsKey(key);
    }

    @Override
    public boolean isEmpty() {
        meter.access();
        return stored.isEmpty();
    }

    @Override
    public void clear() {
        meter.access();
        stored.keySet().forEach(key -> meter.carry(keys, key));
        stored.clear();
    }

    private void access(@Nullable Object key, @Nullable Object value) {
        meter.access();
        meter.carry(keys, key);
        meter.carry(values, value);
    }

    @Override
    <T> Iterator<T> iterate(Function<Map.Entry<@Nullable Object, @Nullable Object>, T> part) {
        meter.access();
        Iterator<Map.Entry<@Nullable Object, @Nullable Object>> entries =
                stored.entrySet().iterator();
        return new Iterator<>() {
            private int read;

            @Override
            public boolean hasNext() {
                return entries.hasNext();
            }

            @Override
            public T next() {
                Map.Entry<@Nullable Object, @Nullable Object> entry = entries.next();
                if (++read % ENTRIES_PER_SEEK == 0) {
                    meter.access();
                }
                meter.carry(keys, entry.getKey());
                meter.carry(values, entry.getValue());
                return part.apply(entry);
            }

            @Override
            public void remove() {
                meter.access();
                entries.remove();
            }
        };
    }
}
