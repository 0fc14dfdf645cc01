package dev.udfkit.testkit.internal.core.flink;

import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BigDecSerializer;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.runtime.typeutils.InternalSerializers;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.apache.flink.types.Row;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/**
 * A data type with Flink's converter for it, which translates between plain values and the Java
 * objects that a function sees. Threads take turns at its converter.
 */
public final class ConvertedType {
    private final DataType dataType;
    private final InternalFormat format;
    private final DataStructureConverter<Object, Object> converter;
    private final TypeSerializer<Object> serializer;
    private final boolean expectsBinary;
    private final boolean holdsText;
    private final boolean holdsDecimals;
    private final ClassLoader classLoader;
    private @Nullable ConvertedType withAnyDecimals;

    public ConvertedType(DataType dataType, ClassLoader classLoader) {
        this.dataType = dataType;
        this.classLoader = classLoader;
        holdsDecimals =
                LogicalTypeChecks.hasNested(
                        dataType.getLogicalType(), part -> part.is(LogicalTypeRoot.DECIMAL));
        format = InternalFormat.of(dataType.getLogicalType());
        converter = DataStructureConverters.getConverter(dataType);
        converter.open(classLoader);
        serializer = InternalSerializers.create(dataType.getLogicalType());
        holdsText = has(LogicalTypeFamily.CHARACTER_STRING);
        expectsBinary = converter.isIdentityConversion() && !dataType.getChildren().isEmpty();
    }

    public DataType dataType() {
        return dataType;
    }

    public LogicalType logicalType() {
        return dataType.getLogicalType();
    }

    /** Whether a table function's row of this type becomes several columns. */
    public boolean isComposite() {
        return LogicalTypeChecks.isCompositeType(logicalType());
    }

    /** How many columns a table function's row of this type has. */
    public int columns() {
        return isComposite() ? dataType.getChildren().size() : 1;
    }

    /** The Java object for one field of a row of internal data. */
    public @Nullable Object fieldToJava(RowData row, int position) {
        return converter.toExternalOrNull(
                RowData.createFieldGetter(logicalType(), position).getFieldOrNull(row));
    }

    /** Whether it is such a type, or holds one. */
    public boolean has(LogicalTypeFamily family) {
        return LogicalTypeChecks.hasNested(logicalType(), part -> part.is(family));
    }

    public boolean hasFloatingPoint() {
        return has(LogicalTypeFamily.APPROXIMATE_NUMERIC);
    }

    public boolean hasArray() {
        return LogicalTypeChecks.hasNested(logicalType(), part -> part.is(LogicalTypeRoot.ARRAY));
    }

    /** Whether it is a Java map that can find none of its keys. */
    public static boolean isMapWithArrayKeys(DataType type) {
        return Map.class.isAssignableFrom(type.getConversionClass())
                && !type.getChildren().isEmpty()
                && type.getChildren().get(0).getConversionClass().isArray();
    }

    /** Whether code can change an object of this type. */
    public boolean isMutable() {
        Class<?> javaClass = dataType.getConversionClass();
        return !dataType.getChildren().isEmpty()
                || javaClass.isArray()
                || Date.class.isAssignableFrom(javaClass)
                || logicalType().is(LogicalTypeRoot.RAW);
    }

    /** A new Java object for the plain value. */
    public synchronized @Nullable Object toJava(@Nullable Object plain) {
        Object internal = format.write(plain);
        // A function on RowData meets the binary form, whose equals differs from the generic one's.
        if (expectsBinary && internal != null) {
            internal = Serialization.read(serializer, Serialization.write(serializer, internal));
        }
        return converter.toExternalOrNull(internal);
    }

    /** The plain value that Flink makes of a Java object. Throws {@link Misfit} if it cannot. */
    public @Nullable Object fromJava(@Nullable Object object) {
        return hold(object).get();
    }

    /**
     * Converts now and reads later, as an operator does that keeps a value. Flink does not copy
     * every array and map, so the answer follows some later changes to the object.
     */
    public Supplier<@Nullable Object> hold(@Nullable Object object) {
        checkArity(object, dataType);
        Object internal = explainingMisfit(() -> converter.toInternalOrNull(object));
        return () -> explainingMisfit(() -> format.read(internal));
    }

    /** Like {@link #hold}, for what a function hands to Flink as its result. */
    public Supplier<@Nullable Object> holdResult(@Nullable Object object) {
        Supplier<@Nullable Object> held = hold(object);
        if (holdsText) {
            Surrogates.requirePairs(object);
        }
        return held;
    }

    /** Generated code casts the result of a synchronous call. */
    public void requireItsClass(@Nullable Object result) {
        Class<?> declared = ClassUtils.primitiveToWrapper(dataType.getConversionClass());
        if (result instanceof Object[] && !declared.isInstance(result)) {
            throw new Misfit(
                    "Flink casts the "
                            + result.getClass().getSimpleName()
                            + " to "
                            + declared.getSimpleName()
                            + ", which fails. Make the array with that class, as Arrays.copyOf does of an argument.");
        }
    }

    /** Flink converts the result of an asynchronous scalar call without looking for NULL. */
    public synchronized boolean convertsNull() {
        try {
            Object unused = converter.toInternal(null);
            return true;
        } catch (NullPointerException e) {
            return false;
        }
    }

    /** Says so if Flink has turned the result, or a DECIMAL in it, into NULL. */
    public Optional<Misfit> overflow(@Nullable Object result, @Nullable Object plain) {
        if (result == null || !holdsDecimals || !PlainValues.hasNull(plain)) {
            return Optional.empty();
        }
        Object whole = plain == null ? result : withAnyDecimals().fromJava(result);
        return nulls(whole) < nulls(plain)
                ? Optional.of(
                        new Misfit.Overflow(
                                ValueText.of(whole)
                                        + " overflows "
                                        + this
                                        + ", so Flink turns it into "
                                        + ValueText.of(plain)))
                : Optional.empty();
    }

    private static long nulls(@Nullable Object plain) {
        return PlainValues.leaves(plain).filter(Objects::isNull).count();
    }

    private synchronized ConvertedType withAnyDecimals() {
        if (withAnyDecimals == null) {
            withAnyDecimals =
                    new ConvertedType(
                            DataTypeUtils.transform(
                                    dataType,
                                    part ->
                                            part.getConversionClass() == BigDecimal.class
                                                    ? DataTypes.RAW(
                                                            BigDecimal.class,
                                                            BigDecSerializer.INSTANCE)
                                                    : part),
                            classLoader);
        }
        return withAnyDecimals;
    }

    /** The same type on the classes of another loader. */
    ConvertedType in(ClassLoader classLoader) {
        return new ConvertedType(in(dataType, classLoader), classLoader);
    }

    public static <T extends Serializable> T in(T type, ClassLoader classLoader) {
        try {
            return InstantiationUtil.clone(type, classLoader);
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Overwrites the buffers in an argument that Flink hands over without copying them. */
    public void reuseBuffers(@Nullable Object argument) {
        InternalFormat.overwriteBuffers(converter.toInternalOrNull(argument));
    }

    public byte[] serialize(@Nullable Object plain) {
        return plain == null ? new byte[0] : Serialization.write(serializer, format.write(plain));
    }

    public @Nullable Object deserialize(byte[] bytes) {
        return bytes.length == 0 ? null : format.read(Serialization.read(serializer, bytes));
    }

    private synchronized @Nullable Object explainingMisfit(Supplier<@Nullable Object> conversion) {
        try {
            return conversion.get();
        } catch (Misfit e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Misfit("the value does not fit " + this + ": " + e, e);
        }
    }

    /** Flink's converter drops surplus fields without a word. */
    private static void checkArity(@Nullable Object object, DataType type) {
        if (!(object instanceof Row) || type.getLogicalType().is(LogicalTypeRoot.RAW)) {
            return;
        }
        Row row = (Row) object;
        List<DataType> fields = type.getChildren();
        boolean positional = row.getFieldNames(false) == null;
        if (positional && row.getArity() != fields.size()) {
            throw new Misfit(
                    "a Row of "
                            + row.getArity()
                            + " fields does not fit "
                            + type.getLogicalType().asSummaryString());
        }
        for (int i = 0; positional && i < fields.size(); i++) {
            checkArity(row.getField(i), fields.get(i));
        }
    }

    @Override
    public String toString() {
        return logicalType().asSummaryString();
    }
}
