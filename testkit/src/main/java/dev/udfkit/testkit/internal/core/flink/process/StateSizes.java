package dev.udfkit.testkit.internal.core.flink.process;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.State;
import org.apache.flink.api.common.state.StateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.VoidSerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.table.runtime.operators.process.RuntimeStateInfo;
import org.apache.flink.table.runtime.typeutils.ExternalSerializer;
import org.apache.flink.table.runtime.typeutils.InternalSerializers;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/**
 * Measures the declared state of a process table function by reading it, so that what has expired
 * does not count.
 */
final class StateSizes {
    private StateSizes() {}

    static Map<String, Long> of(List<RuntimeStateInfo> states, KeyedStateBackend<Object> backend)
            throws Exception {
        Map<String, Long> sizes = new LinkedHashMap<>();
        for (RuntimeStateInfo state : states) {
            List<Object> keys;
            try (Stream<Object> all =
                    backend.getKeys(state.getStateName(), VoidNamespace.INSTANCE)) {
                keys = all.collect(toList());
            }
            long size = 0;
            for (Object key : keys) {
                backend.setCurrentKey(key);
                // Only the name counts: the backend returns the operator's own state, with its TTL.
                size +=
                        bytes(
                                backend.getPartitionedState(
                                        VoidNamespace.INSTANCE,
                                        VoidNamespaceSerializer.INSTANCE,
                                        byName(state.getStateName())),
                                state.getDataType());
            }
            sizes.put(state.getStateName(), size);
        }
        return sizes;
    }

    @SuppressWarnings("unchecked") // The state that comes back may be of any kind.
    private static StateDescriptor<State, ?> byName(String name) {
        StateDescriptor<?, ?> descriptor =
                new ValueStateDescriptor<>(name, VoidSerializer.INSTANCE);
        return (StateDescriptor<State, ?>) descriptor;
    }

    private static long bytes(State state, DataType type) throws Exception {
        if (state instanceof ValueState) {
            return bytes(
                    InternalSerializers.create(type.getLogicalType()),
                    Collections.singleton(((ValueState<?>) state).value()));
        }
        List<DataType> parts = type.getChildren().get(0).getChildren();
        return state instanceof MapState
                ? bytes(ExternalSerializer.of(parts.get(0)), ((MapState<?, ?>) state).keys())
                        + bytes(
                                ExternalSerializer.of(parts.get(1)),
                                ((MapState<?, ?>) state).values())
                : bytes(ExternalSerializer.of(parts.get(0)), ((ListState<?>) state).get());
    }

    private static long bytes(TypeSerializer<Object> serializer, @Nullable Iterable<?> values)
            throws IOException {
        long size = 0;
        for (Object value : values == null ? List.of() : values) {
            size +=
                    value == null
                            ? 0
                            : InstantiationUtil.serializeToByteArray(serializer, value).length;
        }
        return size;
    }
}
