package dev.udfkit.testkit.internal.core.flink;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.api.dataview.DataView;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalSerializers;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** One group's keyed state under a meter: the accumulator as bytes, and its data views. */
public final class GroupState {
    /** A checkpoint writes a BIGINT key and an empty namespace before each of a group's states. */
    private static final int SQL_KEY_BYTES = 21;

    private static final int STREAM_KEY_BYTES = 9;

    private final StateMeter meter;
    private final TypeSerializer<Object> serializer;
    private final UnaryOperator<Object> toStored;
    private final UnaryOperator<Object> toJava;
    private final Collection<MeteredView> views;
    private final int keyBytes;
    private byte[] stored = new byte[0];

    private GroupState(
            StateMeter meter,
            TypeSerializer<Object> serializer,
            UnaryOperator<Object> toStored,
            UnaryOperator<Object> toJava,
            Collection<MeteredView> views,
            int keyBytes) {
        this.meter = meter;
        this.serializer = serializer;
        this.toStored = toStored;
        this.toJava = toJava;
        this.views = views;
        this.keyBytes = keyBytes;
    }

    /** GROUP BY keeps its accumulators as the fields of one row. */
    public static GroupState ofSql(AccumulatorFormat format, StateMeter meter) {
        Map<Integer, MeteredView> metered = format.newMeteredViews(meter);
        Map<Integer, DataView> views = new HashMap<>();
        metered.forEach((position, state) -> views.put(position, state.view()));
        RowData.FieldGetter field = RowData.createFieldGetter(format.storedType(), 0);
        return new GroupState(
                meter,
                InternalSerializers.create((LogicalType) RowType.of(format.storedType())),
                accumulator -> GenericRowData.of(format.toInternal(accumulator, views)),
                row -> format.toJava(requireNonNull(field.getFieldOrNull((RowData) row)), views),
                metered.values(),
                SQL_KEY_BYTES);
    }

    /** DataStream keeps the accumulator itself. */
    public static GroupState ofStream(TypeInformation<Object> type, StateMeter meter) {
        return new GroupState(
                meter,
                type.createSerializer(new SerializerConfigImpl()),
                UnaryOperator.identity(),
                UnaryOperator.identity(),
                List.of(),
                STREAM_KEY_BYTES);
    }

    public Object load() {
        meter.access();
        meter.carry(stored);
        return toJava.apply(Serialization.read(serializer, stored));
    }

    public void store(Object accumulator) {
        stored = Serialization.write(serializer, toStored.apply(accumulator));
        meter.access();
        meter.carry(stored);
    }

    /** The bytes of the accumulator alone, which every row reads and writes. */
    public long accumulatorSize() {
        return stored.length;
    }

    /** What the group adds to a checkpoint of the heap backend. */
    public long size() {
        return keyBytes
                + stored.length
                + views.stream()
                        .mapToLong(MeteredView::size)
                        .filter(size -> size > 0)
                        .map(size -> keyBytes + size)
                        .sum();
    }
}
