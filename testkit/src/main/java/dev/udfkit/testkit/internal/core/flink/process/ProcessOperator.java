package dev.udfkit.testkit.internal.core.flink.process;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.InternalFormat;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.operators.testutils.MockEnvironment;
import org.apache.flink.runtime.state.KeyGroupRangeOffsets;
import org.apache.flink.runtime.state.KeyGroupsSavepointStateHandle;
import org.apache.flink.runtime.state.KeyGroupsStateHandle;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.runtime.state.memory.ByteStreamStateHandle;
import org.apache.flink.runtime.state.storage.JobManagerCheckpointStorage;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorV2;
import org.apache.flink.streaming.api.operators.Input;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.MultipleInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.table.runtime.typeutils.InternalSerializers;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * One life of Flink's operator: its generated code, state and timers, in Flink's test harness. Its
 * methods throw what the function throws.
 */
public final class ProcessOperator {
    private final ProcessPlan plan;
    private final ProcessCall call;
    private final ProcessTableFunction<?> function;
    private final Listener listener;
    private final Harness harness;
    private final TimerTap timers;
    private final InternalFormat output;
    private final List<InternalFormat> inputs;
    private final List<RowDataSerializer> serializers;

    /** Hears what happens inside the operator. */
    public interface Listener {
        /** The name is null for an unnamed timer. Returns whether the function gets it. */
        boolean fires(Struct key, @Nullable String name, long time);

        /** What the function has collected, and the row of the result that Flink has made of it. */
        void emitted(@Nullable Object collected, RowKind kind, Struct row);
    }

    /** Nothing runs until {@link #open}. The function is one that has never been opened. */
    public ProcessOperator(
            ProcessPlan plan,
            ProcessCall call,
            Object function,
            TaskEnvironment environment,
            Listener listener)
            throws Exception {
        this.plan = plan;
        this.call = call;
        this.function = (ProcessTableFunction<?>) function;
        this.listener = listener;
        this.harness = new Harness(plan.factory, environment);
        this.timers = new TimerTap(this::mayFire);
        this.output = InternalFormat.of(plan.outputType);
        this.serializers =
                call.tables.stream()
                        .map(table -> new RowDataSerializer((RowType) table.type.getLogicalType()))
                        .collect(toList());
        this.inputs =
                call.tables.stream()
                        .map(table -> InternalFormat.of(table.type.getLogicalType()))
                        .collect(toList());
    }

    /** The savepoint is empty, or one of {@link #savepoint}. */
    public void open(boolean onRocksDb, byte[] savepoint) throws Exception {
        plan.use(function);
        ConverterNames.startOver();
        harness.setStateBackend(onRocksDb ? rocksDb() : new HashMapStateBackend());
        harness.setCheckpointStorage(new JobManagerCheckpointStorage(Integer.MAX_VALUE));
        harness.setTimeServiceManagerProvider(timers);
        if (call.hasSets()) {
            harness.getStreamConfig()
                    .setStateKeySerializer(plan.keys.get(0).getProducedType().toSerializer());
            harness.getStreamConfig().serializeAllConfigs();
        }
        harness.setup(InternalSerializers.create(plan.outputType));
        harness.initializeState(savepoint.length == 0 ? null : asState(savepoint));
        harness.open();
        listenTo(function);
    }

    public void row(int table, RowKind kind, Struct values) throws Exception {
        RowData row = (RowData) requireNonNull(inputs.get(table).write(values));
        row.setRowKind(kind);
        if (call.hasSets()) {
            // Sets are shuffled, and only in binary rows does the declared precision matter.
            row = serializers.get(table).toBinaryRow(row).copy();
            harness.running().setCurrentKey(plan.keys.get(table).getKey(row));
        }
        harness.input(table).processElement(new StreamRecord<>(row));
    }

    /** In all tables. */
    public void watermark(long time) throws Exception {
        for (int table = 0; table < inputs.size(); table++) {
            harness.input(table).processWatermark(new Watermark(time));
        }
        harness.getOutput().clear();
    }

    public void setTtlClock(long millis) {
        harness.setStateTtlProcessingTime(millis);
    }

    public OptionalLong earliestTimer() {
        return timers.earliest();
    }

    /** The bytes that each state holds over all keys, without what has expired. */
    public Map<String, Long> stateSizes() throws Exception {
        return StateSizes.of(
                plan.states,
                ((AbstractStreamOperatorV2<?>) harness.running()).getKeyedStateBackend());
    }

    /** State and timers in Flink's canonical format, after the offset of the one key group. */
    public byte[] savepoint() throws Exception {
        OperatorSubtaskState state =
                harness.snapshotWithLocalState(
                                1, 1, SavepointType.savepoint(SavepointFormatType.CANONICAL))
                        .getJobManagerOwnedState();
        if (state.getManagedKeyedState().isEmpty()) {
            return new byte[0];
        }
        KeyGroupsStateHandle keyed =
                (KeyGroupsStateHandle) state.getManagedKeyedState().iterator().next();
        byte[] data = keyed.asBytesIfInMemory().orElseThrow();
        return ByteBuffer.allocate(Long.BYTES + data.length)
                .putLong(keyed.getOffsetForKeyGroup(0))
                .put(data)
                .array();
    }

    public void close() throws Exception {
        try {
            harness.close();
        } finally {
            // Flink's operator never does, and thousands of instances would otherwise pile up.
            function.close();
        }
    }

    private static OperatorSubtaskState asState(byte[] savepoint) {
        KeyGroupRangeOffsets offsets =
                new KeyGroupRangeOffsets(0, 0, new long[] {ByteBuffer.wrap(savepoint).getLong()});
        ByteStreamStateHandle data =
                new ByteStreamStateHandle(
                        "savepoint", Arrays.copyOfRange(savepoint, Long.BYTES, savepoint.length));
        return OperatorSubtaskState.builder()
                .setManagedKeyedState(new KeyGroupsSavepointStateHandle(offsets, data))
                .build();
    }

    private StateBackend rocksDb() throws Exception {
        Map<String, String> options =
                Map.of(
                        StateBackendOptions.STATE_BACKEND.key(),
                        "rocksdb",
                        "state.backend.rocksdb.memory.managed",
                        "false");
        return StateBackendLoader.loadStateBackendFromConfig(
                Configuration.fromMap(options), plan.loader, null);
    }

    private boolean mayFire(InternalTimer<?, ?> timer) {
        Object key =
                InternalFormat.of(plan.keys.get(0).getProducedType().toRowType())
                        .read(timer.getKey());
        return listener.fires(
                (Struct) requireNonNull(key),
                timer.getNamespace() instanceof StringData ? timer.getNamespace().toString() : null,
                timer.getTimestamp());
    }

    /**
     * Only between the function and Flink's collector does it show what Flink's conversion drops.
     * That has no getter, so it is found by its class.
     */
    @SuppressWarnings("unchecked") // It is the function's own collector.
    private <T> void listenTo(ProcessTableFunction<T> opened) throws IllegalAccessException {
        Field field =
                Arrays.stream(ProcessTableFunction.class.getDeclaredFields())
                        .filter(each -> each.getType() == Collector.class)
                        .findFirst()
                        .orElseThrow();
        Collector<T> flinks = (Collector<T>) FieldUtils.readField(field, opened, true);
        opened.setCollector(
                new Collector<>() {
                    @Override
                    public void collect(T collected) {
                        flinks.collect(collected);
                        for (RowData row : harness.extractOutputValues()) {
                            listener.emitted(
                                    collected,
                                    row.getRowKind(),
                                    (Struct) requireNonNull(output.read(row)));
                        }
                        harness.getOutput().clear();
                    }

                    @Override
                    public void close() {}
                });
    }

    @SuppressWarnings("try") // The close method is Flink's.
    private static final class Harness extends AbstractStreamOperatorTestHarness<RowData> {
        Harness(StreamOperatorFactory<RowData> factory, MockEnvironment environment)
                throws Exception {
            super(factory, environment);
        }

        StreamOperator<RowData> running() {
            return operator;
        }

        @SuppressWarnings("unchecked") // Every input takes rows.
        Input<RowData> input(int table) {
            return (Input<RowData>)
                    (operator instanceof MultipleInputStreamOperator
                            ? ((MultipleInputStreamOperator<?>) operator).getInputs().get(table)
                            : operator);
        }
    }
}
