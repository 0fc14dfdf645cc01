package dev.udfkit.testkit.internal.core.flink;

import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Opaque;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryMapData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.runtime.typeutils.InternalSerializers;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RawType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;
import org.apache.flink.table.types.utils.TypeConversions;
import org.jspecify.annotations.Nullable;

/** Translates between plain values and Flink's internal data structures. Safe across threads. */
public abstract class InternalFormat {
    final LogicalType type;

    private InternalFormat(LogicalType type) {
        this.type = type;
    }

    public static InternalFormat of(LogicalType type) {
        switch (type.getTypeRoot()) {
            case ARRAY:
                return new OfArray(type);
            case MAP:
                return new OfMap(type, type.getChildren().get(1));
            case MULTISET:
                return new OfMap(type, new IntType(false));
            case ROW:
            case STRUCTURED_TYPE:
                return new OfRow(type);
            case RAW:
            case VARIANT:
            case BITMAP:
                return new OfOpaque(type);
            default:
                return new OfLeaf(type);
        }
    }

    /** Shares no object with any earlier answer, as if the value had come over the network. */
    public final @Nullable Object write(@Nullable Object plain) {
        return plain == null ? null : writePresent(plain);
    }

    /** Reads a value, and throws {@link Misfit} where Flink's own operators would stumble. */
    public final @Nullable Object read(@Nullable Object internal) {
        if (internal == null && !type.isNullable()) {
            throw Misfit.of(null, type);
        }
        return internal == null ? null : readPresent(internal);
    }

    public static TypeInformation<RowData> typeInformation(DataType rowType) {
        return InternalTypeInfo.of((RowType) rowType.getLogicalType());
    }

    /** Changes every byte array in internal data, as a caller does that reuses its buffers. */
    public static void overwriteBuffers(@Nullable Object internal) {
        if (internal instanceof byte[]) {
            byte[] buffer = (byte[]) internal;
            for (int i = 0; i < buffer.length; i++) {
                buffer[i] ^= 0x55;
            }
        } else if (internal instanceof GenericRowData) {
            GenericRowData row = (GenericRowData) internal;
            IntStream.range(0, row.getArity()).forEach(i -> overwriteBuffers(row.getField(i)));
        } else if (internal instanceof GenericArrayData) {
            Arrays.asList(((GenericArrayData) internal).toObjectArray())
                    .forEach(InternalFormat::overwriteBuffers);
        }
    }

    abstract Object writePresent(Object plain);

    abstract Object readPresent(Object internal);

    private static DataStructureConverter<Object, Object> defaultConverter(LogicalType type) {
        return DataStructureConverters.getConverter(TypeConversions.fromLogicalToDataType(type));
    }

    private static final class OfLeaf extends InternalFormat {
        private final DataStructureConverter<Object, Object> converter;
        private final Class<?> internalClass;

        OfLeaf(LogicalType type) {
            super(type);
            converter = defaultConverter(type);
            internalClass = LogicalTypeUtils.toInternalConversionClass(type);
        }

        @Override
        @SuppressWarnings({
            "UnnecessaryBoxedVariable",
            "BoxedPrimitiveConstructor"
        }) // Boxing anew is the point.
        Object writePresent(Object plain) {
            if (plain instanceof Bytes) {
                return ((Bytes) plain).toArray();
            } else if (plain instanceof String) {
                return StringData.fromBytes(((String) plain).getBytes(StandardCharsets.UTF_8));
            } else if (plain instanceof Long) {
                return ((Long) plain).longValue();
            } else if (plain instanceof Integer) {
                return ((Integer) plain).intValue();
            } else if (plain instanceof Short) {
                return ((Short) plain).shortValue();
            } else if (plain instanceof Double) {
                return ((Double) plain).doubleValue();
            } else if (plain instanceof Float) {
                return ((Float) plain).floatValue();
            }
            return converter.toInternal(plain);
        }

        @Override
        Object readPresent(Object internal) {
            if (!internalClass.isInstance(internal)) {
                throw Misfit.of(internal, type);
            } else if (internal instanceof byte[]) {
                return new Bytes((byte[]) internal);
            } else if (internal instanceof StringData) {
                return new String(((StringData) internal).toBytes(), StandardCharsets.UTF_8);
            } else if (internal instanceof TimestampData
                    && TimestampData.isCompact(LogicalTypeChecks.getPrecision(type))) {
                // Any shuffle or state drops what lies below the millisecond.
                return converter.toExternal(
                        TimestampData.fromEpochMillis(((TimestampData) internal).getMillisecond()));
            }
            return converter.toExternal(internal);
        }
    }

    private static final class OfArray extends InternalFormat {
        private final Elements elements;

        OfArray(LogicalType type) {
            super(type);
            elements = new Elements(type.getChildren().get(0));
        }

        @Override
        Object writePresent(Object plain) {
            List<?> values = (List<?>) plain;
            Class<?> component = LogicalTypeUtils.toInternalConversionClass(elements.format.type);
            @Nullable Object[] array = (Object[]) Array.newInstance(component, values.size());
            Arrays.setAll(array, i -> elements.format.write(values.get(i)));
            return new GenericArrayData(array);
        }

        @Override
        Object readPresent(Object internal) {
            return Collections.unmodifiableList(elements.read((ArrayData) internal));
        }
    }

    private static final class OfMap extends InternalFormat {
        private final Elements keys;
        private final Elements values;

        OfMap(LogicalType type, LogicalType valueType) {
            super(type);
            keys = new Elements(type.getChildren().get(0));
            values = new Elements(valueType);
        }

        @Override
        Object writePresent(Object plain) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            ((Map<?, ?>) plain)
                    .forEach(
                            (key, value) ->
                                    map.put(keys.format.write(key), values.format.write(value)));
            return new GenericMapData(map);
        }

        @Override
        Object readPresent(Object internal) {
            if (!(internal instanceof GenericMapData || internal instanceof BinaryMapData)) {
                throw new Misfit(
                        "to read a key, Flink casts a MapData to one of its own two classes. Return a GenericMapData.");
            }
            Iterator<@Nullable Object> value =
                    values.read(((MapData) internal).valueArray()).iterator();
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            keys.read(((MapData) internal).keyArray()).forEach(key -> map.put(key, value.next()));
            return Collections.unmodifiableMap(map);
        }
    }

    private static final class Elements {
        final InternalFormat format;
        private final ArrayData.ElementGetter getter;

        Elements(LogicalType type) {
            format = of(type);
            getter = ArrayData.createElementGetter(type.copy(true));
        }

        List<@Nullable Object> read(ArrayData array) {
            List<@Nullable Object> values = new ArrayList<>(array.size());
            for (int i = 0; i < array.size(); i++) {
                values.add(format.read(getter.getElementOrNull(array, i)));
            }
            return values;
        }
    }

    private static final class OfRow extends InternalFormat {
        private final List<InternalFormat> formats = new ArrayList<>();
        private final List<RowData.FieldGetter> getters = new ArrayList<>();

        OfRow(LogicalType type) {
            super(type);
            for (LogicalType field : type.getChildren()) {
                getters.add(RowData.createFieldGetter(field.copy(true), formats.size()));
                formats.add(of(field));
            }
        }

        @Override
        Object writePresent(Object plain) {
            GenericRowData row = new GenericRowData(formats.size());
            for (int i = 0; i < formats.size(); i++) {
                row.setField(i, formats.get(i).write(((Struct) plain).get(i)));
            }
            return row;
        }

        @Override
        Object readPresent(Object internal) {
            RowData row = (RowData) internal;
            if (row.getArity() != formats.size()) {
                throw new Misfit(
                        "a row of "
                                + row.getArity()
                                + " fields does not fit "
                                + type.asSummaryString());
            }
            List<@Nullable Object> fields = new ArrayList<>(formats.size());
            for (int i = 0; i < formats.size(); i++) {
                Object field =
                        row instanceof GenericRowData
                                ? ((GenericRowData) row).getField(i)
                                : getters.get(i).getFieldOrNull(row);
                fields.add(formats.get(i).read(field));
            }
            return new Struct(fields);
        }
    }

    /** Synchronized because Kryo is not safe across threads. */
    private static final class OfOpaque extends InternalFormat {
        private final TypeSerializer<Object> serializer;
        private final DataStructureConverter<Object, Object> converter;

        @SuppressWarnings({
            "unchecked",
            "rawtypes"
        }) // RawType's class and serializer belong together.
        OfOpaque(LogicalType shared) {
            super(shared);
            LogicalType own =
                    shared instanceof RawType
                            ? new RawType<>(
                                    ((RawType<Object>) shared).getOriginatingClass(),
                                    ((RawType<Object>) shared).getTypeSerializer().duplicate())
                            : shared;
            serializer = InternalSerializers.create(own);
            converter = defaultConverter(own);
        }

        @Override
        synchronized Object writePresent(Object plain) {
            return Serialization.read(serializer, ((Opaque) plain).serialized().toArray());
        }

        @Override
        synchronized Object readPresent(Object internal) {
            byte[] bytes = Serialization.write(serializer, internal);
            return new Opaque(
                    new Bytes(bytes), converter.toExternal(Serialization.read(serializer, bytes)));
        }
    }
}
