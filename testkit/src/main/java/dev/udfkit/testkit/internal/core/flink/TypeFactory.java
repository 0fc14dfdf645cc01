package dev.udfkit.testkit.internal.core.flink;

import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.runtime.kryo.KryoSerializer;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.catalog.UnresolvedIdentifier;
import org.apache.flink.table.types.AbstractDataType;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.UnresolvedDataType;
import org.apache.flink.table.types.extraction.DataTypeExtractor;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.table.types.utils.TypeInfoDataTypeConverter;

/** Flink's type extraction without a table environment, whose planner takes seconds to load. */
public final class TypeFactory implements DataTypeFactory {
    private final ClassLoader classLoader;

    public TypeFactory(ClassLoader classLoader) {
        this.classLoader = classLoader;
    }

    @Override
    public ClassLoader getClassLoader() {
        return classLoader;
    }

    @Override
    public DataType createDataType(AbstractDataType<?> type) {
        return type instanceof DataType
                ? (DataType) type
                : ((UnresolvedDataType) type).toDataType(this);
    }

    @Override
    public DataType createDataType(String type) {
        return TypeConversions.fromLogicalToDataType(createLogicalType(type));
    }

    @Override
    public DataType createDataType(UnresolvedIdentifier identifier) {
        return createDataType(identifier.getObjectName());
    }

    @Override
    public <T> DataType createDataType(Class<T> javaClass) {
        return DataTypeExtractor.extractFromType(this, javaClass);
    }

    @Override
    public <T> DataType createDataType(TypeInformation<T> typeInfo) {
        return TypeInfoDataTypeConverter.toDataType(this, typeInfo);
    }

    @Override
    public <T> DataType createRawDataType(Class<T> javaClass) {
        return DataTypes.RAW(
                javaClass, new KryoSerializer<>(javaClass, new SerializerConfigImpl()));
    }

    @Override
    public <T> DataType createRawDataType(TypeInformation<T> typeInfo) {
        return DataTypes.RAW(
                typeInfo.getTypeClass(), typeInfo.createSerializer(new SerializerConfigImpl()));
    }

    @Override
    public LogicalType createLogicalType(String type) {
        LogicalType parsed = LogicalTypeParser.parse(type, classLoader);
        if (LogicalTypeChecks.hasNested(parsed, part -> part.is(LogicalTypeRoot.UNRESOLVED))) {
            throw new ValidationException(
                    "'" + type + "' names a type that Flink SQL does not have.");
        }
        return parsed;
    }

    @Override
    public LogicalType createLogicalType(UnresolvedIdentifier identifier) {
        return createLogicalType(identifier.getObjectName());
    }
}
