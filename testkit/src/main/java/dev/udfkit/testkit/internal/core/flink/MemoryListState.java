package dev.udfkit.testkit.internal.core.flink;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.jspecify.annotations.Nullable;

/** One key's list state, as objects or as bytes. */
final class MemoryListState implements ListState<Object>, Aging {
    private final StateViews.Cell elements;
    private List<@Nullable Object> stored = new ArrayList<>();

    private int aged;

    MemoryListState(StateViews.Cell elements) {
        this.elements = elements;
    }

    @Override
    public Iterable<Object> get() {
        return elements.loadAll(stored);
    }

    @Override
    public void add(Object value) {
        stored.add(elements.store(requireNonNull(value, "List state takes no null.")));
    }

    @Override
    public void addAll(List<Object> values) {
        values.forEach(this::add);
    }

    @Override
    public void update(List<Object> values) {
        clear();
        addAll(values);
    }

    @Override
    public void clear() {
        stored = new ArrayList<>();
        aged = 0;
    }

    @Override
    public void age() {
        aged = stored.size();
    }

    @Override
    public void expire() {
        stored.subList(0, Math.min(aged, stored.size())).clear();
        aged = 0;
    }
}
