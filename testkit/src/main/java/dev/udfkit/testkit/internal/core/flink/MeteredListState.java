package dev.udfkit.testkit.internal.core.flink;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.api.dataview.DataView;
import org.apache.flink.table.runtime.dataview.StateListView;

/** List state under a meter. RocksDB keeps a list as one value, so any read fetches all of it. */
final class MeteredListState implements ListState<Object>, MeteredView {
    private final TypeSerializer<Object> serializer;
    private final StateMeter meter;
    private List<Object> elements = new ArrayList<>();

    MeteredListState(TypeSerializer<Object> serializer, StateMeter meter) {
        this.serializer = serializer;
        this.meter = meter;
    }

    @Override
    public DataView view() {
        return new StateListView.KeyedStateListView<>(this);
    }

    @Override
    public long size() {
        return elements.isEmpty()
                ? 0
                : Integer.BYTES
                        + elements.stream()
                                .mapToLong(element -> StateMeter.sizeOf(serializer, element))
                                .sum();
    }

    @Override
    public Iterable<Object> get() {
        carry(elements);
        return elements;
    }

    @Override
    public void add(Object value) {
        addAll(List.of(value));
    }

    @Override
    public void addAll(List<Object> values) {
        carry(values);
        elements.addAll(values);
    }

    @Override
    public void update(List<Object> values) {
        carry(values);
        elements = new ArrayList<>(values);
    }

    @Override
    public void clear() {
        update(List.of());
    }

    private void carry(List<Object> values) {
        if (meter.isRunning()) {
            meter.access();
            values.forEach(value -> meter.carry(serializer, value));
        }
    }
}
