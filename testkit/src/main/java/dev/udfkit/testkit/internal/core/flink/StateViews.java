package dev.udfkit.testkit.internal.core.flink;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.api.dataview.DataView;
import org.apache.flink.table.runtime.dataview.StateListView;
import org.apache.flink.table.runtime.dataview.StateMapView;
import org.apache.flink.table.runtime.typeutils.ExternalSerializer;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** Creates Flink's state-backed view for one field, over state that lives in memory. */
final class StateViews {
    private final List<TypeSerializer<Object>> parts = new ArrayList<>();

    StateViews(DataType viewType) {
        for (DataType part : viewType.getChildren().get(0).getChildren()) {
            parts.add(ExternalSerializer.of(part));
        }
    }

    /** With {@code asBytes} the state acts as RocksDB does, otherwise as the heap backend does. */
    DataView create(boolean asBytes, Consumer<Aging> states) {
        Cell first = Cell.of(parts.get(0), asBytes);
        if (parts.size() == 1) {
            MemoryListState list = new MemoryListState(first);
            states.accept(list);
            return new StateListView.KeyedStateListView<>(list);
        }
        MemoryMapState map = new MemoryMapState(first, Cell.of(parts.get(1), asBytes), asBytes);
        states.accept(map);
        return new StateMapView.KeyedStateMapViewWithKeysNotNull<>(map);
    }

    MeteredView createMetered(StateMeter meter) {
        return parts.size() == 1
                ? new MeteredListState(parts.get(0), meter)
                : new MeteredMapState(parts.get(0), parts.get(1), meter);
    }

    /** The form in which a backend keeps one key, value or element. */
    static final class Cell {
        private final @Nullable TypeSerializer<Object> serializer;

        private Cell(@Nullable TypeSerializer<Object> serializer) {
            this.serializer = serializer;
        }

        static Cell of(TypeSerializer<Object> serializer, boolean asBytes) {
            return new Cell(asBytes ? serializer : null);
        }

        @Nullable Object store(@Nullable Object value) {
            return serializer == null || value == null
                    ? value
                    : Serialization.write(serializer, value);
        }

        /** The heap backend hands out its own list, so removing through an iterator works there. */
        List<Object> loadAll(List<@Nullable Object> stored) {
            return serializer == null ? stored : stored.stream().map(this::load).collect(toList());
        }

        @Nullable Object load(@Nullable Object stored) {
            return serializer == null || stored == null
                    ? stored
                    : Serialization.read(serializer, (byte[]) stored);
        }
    }
}
