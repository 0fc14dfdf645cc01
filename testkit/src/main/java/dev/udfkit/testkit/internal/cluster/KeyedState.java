package dev.udfkit.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.State;
import org.apache.flink.api.common.state.StateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.runtime.metrics.scope.ScopeFormat;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.CompositeKeySerializationUtils;
import org.apache.flink.runtime.state.FullSnapshotResources;
import org.apache.flink.runtime.state.KeyValueStateIterator;
import org.apache.flink.runtime.state.RegisteredKeyValueStateBackendMetaInfo;
import org.apache.flink.runtime.state.RegisteredPriorityQueueStateBackendMetaInfo;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackend;
import org.apache.flink.runtime.state.metainfo.StateMetaInfoSnapshot;
import org.apache.flink.streaming.api.operators.InternalTimer;

/** The keyed state and the timers of one subtask of one operator. */
final class KeyedState<K> {
    private final CheckpointableKeyedStateBackend<K> backend;
    private final MailboxExecutor taskThread;
    private final String operator;
    private final int keyGroupBytes;

    KeyedState(
            CheckpointableKeyedStateBackend<K> backend,
            StateBackend.KeyedStateBackendParameters<K> parameters) {
        this.backend = backend;
        this.keyGroupBytes =
                CompositeKeySerializationUtils.computeRequiredBytesInKeyGroupPrefix(
                        parameters.getNumberOfKeyGroups());
        this.taskThread = parameters.getEnv().getMainMailboxExecutor();
        this.operator =
                requireNonNull(
                        parameters
                                .getMetricGroup()
                                .getAllVariables()
                                .get(ScopeFormat.SCOPE_OPERATOR_NAME));
    }

    boolean isOnHeap() {
        return backend instanceof HeapKeyedStateBackend;
    }

    /** What has not expired. A backend belongs to its task's thread, so that does the reading. */
    CompletableFuture<List<StateEntry>> entries(Dataflow dataflow) {
        CompletableFuture<List<StateEntry>> entries = new CompletableFuture<>();
        taskThread.execute(() -> entries.complete(read(dataflow.named(operator))), "Read state");
        return entries;
    }

    private List<StateEntry> read(Dataflow.Operator owner) throws Exception {
        List<StateEntry> entries = new ArrayList<>();
        FullSnapshotResources<K> snapshot = backend.savepoint().getSnapshotResources();
        try {
            addTimers(snapshot, owner, entries);
        } finally {
            snapshot.release();
        }
        for (StateMetaInfoSnapshot state : snapshot.getMetaInfoSnapshots()) {
            if (!holdsTimers(state)) {
                addValues(state, owner, entries);
            }
        }
        return entries;
    }

    /** In a savepoint, a timer is a key after its key group. */
    private void addTimers(
            FullSnapshotResources<K> snapshot, Dataflow.Operator owner, List<StateEntry> entries)
            throws IOException {
        try (KeyValueStateIterator saved = snapshot.createKVStateIterator()) {
            for (; saved.isValid(); saved.next()) {
                StateMetaInfoSnapshot state =
                        snapshot.getMetaInfoSnapshots().get(saved.kvStateId());
                if (holdsTimers(state)) {
                    DataInputDeserializer bytes = new DataInputDeserializer(saved.key());
                    bytes.skipBytesToRead(keyGroupBytes);
                    InternalTimer<K, ?> timer =
                            new RegisteredPriorityQueueStateBackendMetaInfo<InternalTimer<K, ?>>(
                                            state)
                                    .getElementSerializer()
                                    .deserialize(bytes);
                    entries.add(
                            StateEntry.timer(
                                    owner, owner.plainKey(timer.getKey()), timer.getTimestamp()));
                }
            }
        }
    }

    private static boolean holdsTimers(StateMetaInfoSnapshot state) {
        return state.getBackendStateType() == StateMetaInfoSnapshot.BackendStateType.PRIORITY_QUEUE;
    }

    /** A savepoint would also list what has expired, so the state itself is asked. */
    private void addValues(
            StateMetaInfoSnapshot state, Dataflow.Operator owner, List<StateEntry> entries)
            throws Exception {
        RegisteredKeyValueStateBackendMetaInfo<Object, Object> info =
                new RegisteredKeyValueStateBackendMetaInfo<>(state);
        List<Tuple2<K, Object>> keys;
        try (Stream<Tuple2<K, Object>> all = backend.getKeysAndNamespaces(state.getName())) {
            keys = all.collect(toList());
        }
        for (Tuple2<K, Object> key : keys) {
            backend.setCurrentKey(key.f0);
            // Only the name counts: the backend returns the operator's own state, with its TTL.
            StateDescriptor<? extends State, ?> byName =
                    new ValueStateDescriptor<>(state.getName(), info.getStateSerializer());
            if (holdsSomething(
                    backend.getPartitionedState(
                            key.f1, info.getNamespaceSerializer(), widen(byName)))) {
                entries.add(StateEntry.value(owner, owner.plainKey(key.f0), state.getName()));
            }
        }
    }

    @SuppressWarnings("unchecked") // The state that comes back may be of any kind.
    private static StateDescriptor<State, ?> widen(StateDescriptor<? extends State, ?> descriptor) {
        return (StateDescriptor<State, ?>) descriptor;
    }

    private static boolean holdsSomething(State state) throws Exception {
        if (state instanceof MapState) {
            return ((MapState<?, ?>) state).iterator().hasNext();
        } else if (state instanceof ListState) {
            Iterable<?> elements = ((ListState<?>) state).get();
            return elements != null && elements.iterator().hasNext();
        }
        return !(state instanceof ValueState) || ((ValueState<?>) state).value() != null;
    }
}
