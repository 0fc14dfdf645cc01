package dev.udfkit.testkit.internal.core.flink;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.dataview.DataView;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RawValueData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.runtime.typeutils.ExternalSerializer;
import org.apache.flink.table.runtime.typeutils.InternalSerializers;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.jspecify.annotations.Nullable;

/**
 * What Flink does to an accumulator between two calls, done with its converters and serializers.
 */
public final class AccumulatorFormat {
    private final DataType declared;
    private final DataType stored;
    private final ClassLoader classLoader;
    private final DataStructureConverter<Object, Object> converter;
    private final TypeSerializer<Object> serializer;
    private final List<RowData.FieldGetter> fieldGetters = new ArrayList<>();
    private final Map<Integer, StateViews> viewFields = new LinkedHashMap<>();
    private @Nullable ConvertedType asSqlType;

    public AccumulatorFormat(DataType declared, ClassLoader classLoader) {
        this.declared = declared;
        this.classLoader = classLoader;
        stored = DataTypeUtils.transform(declared, type -> isView(type) ? inlineView(type) : type);
        converter = DataStructureConverters.getConverter(stored);
        converter.open(classLoader);
        serializer = InternalSerializers.create(stored.getLogicalType());
        if (LogicalTypeChecks.isCompositeType(stored.getLogicalType())) {
            for (int i = 0; i < declared.getChildren().size(); i++) {
                fieldGetters.add(
                        RowData.createFieldGetter(
                                stored.getChildren().get(i).getLogicalType().copy(true), i));
                if (isView(declared.getChildren().get(i))) {
                    viewFields.put(i, new StateViews(declared.getChildren().get(i)));
                }
            }
        }
    }

    /** Reads a whole accumulator whose views are inline as a plain value. */
    public ConvertedType asSqlType() {
        if (asSqlType == null) {
            asSqlType =
                    new ConvertedType(
                            DataTypeUtils.transform(
                                    declared,
                                    type ->
                                            type.getConversionClass().isPrimitive()
                                                    ? type
                                                    : type.nullable()),
                            classLoader);
        }
        return asSqlType;
    }

    public boolean hasDataViews() {
        return !viewFields.isEmpty();
    }

    /** Whether a map view has keys that Java compares by identity, and RocksDB by content. */
    public boolean hasArrayKeys() {
        return viewFields.keySet().stream()
                .map(position -> declared.getChildren().get(position).getChildren().get(0))
                .anyMatch(ConvertedType::isMapWithArrayKeys);
    }

    /** Empty state for each data view, by field position. */
    public Map<Integer, DataView> newStateViews(boolean asBytes, Consumer<Aging> states) {
        Map<Integer, DataView> views = new HashMap<>();
        viewFields.forEach((position, field) -> views.put(position, field.create(asBytes, states)));
        return views;
    }

    Map<Integer, MeteredView> newMeteredViews(StateMeter meter) {
        Map<Integer, MeteredView> views = new HashMap<>();
        viewFields.forEach((position, field) -> views.put(position, field.createMetered(meter)));
        return views;
    }

    LogicalType storedType() {
        return stored.getLogicalType();
    }

    /** Converts to internal data. What the fields of the views in state hold is dropped. */
    public synchronized Object toInternal(Object accumulator, Map<Integer, DataView> stateViews) {
        Object internal = converter.toInternal(accumulator);
        if (stateViews.isEmpty()) {
            return internal;
        }
        GenericRowData row = editable((RowData) internal);
        stateViews.keySet().forEach(position -> row.setField(position, null));
        return row;
    }

    /** Builds the Java object anew, with the given views in their fields. */
    public synchronized Object toJava(Object internal, Map<Integer, DataView> stateViews) {
        if (!(internal instanceof RowData)
                || (stateViews.isEmpty() && !converter.isIdentityConversion())) {
            return converter.toExternal(internal);
        }
        GenericRowData row = editable((RowData) internal);
        stateViews.forEach(
                (position, view) -> row.setField(position, RawValueData.fromObject(view)));
        return converter.toExternal(row);
    }

    public byte[] serialize(Object internal) {
        return Serialization.write(serializer, internal);
    }

    public Object deserialize(byte[] bytes) {
        return Serialization.read(serializer, bytes);
    }

    private GenericRowData editable(RowData row) {
        GenericRowData copy = new GenericRowData(row.getArity());
        for (int i = 0; i < row.getArity(); i++) {
            copy.setField(i, fieldGetters.get(i).getFieldOrNull(row));
        }
        return copy;
    }

    private static boolean isView(DataType type) {
        return type.getLogicalType().is(LogicalTypeRoot.STRUCTURED_TYPE)
                && DataView.class.isAssignableFrom(type.getConversionClass());
    }

    @SuppressWarnings("unchecked") // The serializer is made from the same type as the class.
    private static DataType inlineView(DataType view) {
        return DataTypes.RAW(
                (Class<Object>) view.getConversionClass(), ExternalSerializer.of(view));
    }
}
