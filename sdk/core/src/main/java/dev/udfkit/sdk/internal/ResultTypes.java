package dev.udfkit.sdk.internal;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.MultisetType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.StructuredType;
import org.apache.flink.table.types.logical.StructuredType.StructuredAttribute;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeDuplicator;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;

/** Derives the type of a result from the type of an argument. */
public final class ResultTypes {
    private ResultTypes() {}

    /**
     * Returns the type without lengths, time attributes and NOT NULL, at any depth. They describe
     * the argument alone: Flink would cut or pad a folded result to the length, take a computed
     * time for the one that its watermarks follow, and read a NULL as a default such as -1.
     *
     * <p>The type also suits the argument, which Flink 2 may declare NOT NULL and then pass as
     * nullable, as it does with {@code PROCTIME()}.
     */
    public static LogicalType like(LogicalType argument) {
        return LogicalTypeUtils.removeTimeAttributes(argument).accept(new Loosener());
    }

    private static final class Loosener extends LogicalTypeDuplicator {
        @Override
        public LogicalType visit(ArrayType type) {
            return super.visit(type).copy(true);
        }

        @Override
        public LogicalType visit(MultisetType type) {
            return super.visit(type).copy(true);
        }

        @Override
        public LogicalType visit(MapType type) {
            return super.visit(type).copy(true);
        }

        @Override
        public LogicalType visit(RowType type) {
            return super.visit(type).copy(true);
        }

        @Override
        public LogicalType visit(StructuredType type) {
            if (type.getImplementationClass().isEmpty() || type.getObjectIdentifier().isPresent()) {
                return super.visit(type).copy(true);
            }
            Class<?> pojo = type.getImplementationClass().get();
            List<StructuredAttribute> fields = new ArrayList<>();
            for (StructuredAttribute field : type.getAttributes()) {
                fields.add(
                        new StructuredAttribute(
                                field.getName(),
                                heldIn(fieldClass(pojo, field.getName()), field.getType()),
                                field.getDescription().orElse(null)));
            }
            return StructuredType.newBuilder(pojo).attributes(fields).build();
        }

        @Override
        protected LogicalType defaultMethod(LogicalType type) {
            if (type.is(LogicalTypeFamily.CHARACTER_STRING)) {
                return new VarCharType(VarCharType.MAX_LENGTH);
            }
            if (type.is(LogicalTypeFamily.BINARY_STRING)) {
                return new VarBinaryType(VarBinaryType.MAX_LENGTH);
            }
            return type.copy(true);
        }

        /** A primitive holds no NULL, and other functions of the POJO demand its NOT NULL. */
        private LogicalType heldIn(Class<?> holder, LogicalType type) {
            if (holder.isArray() && type instanceof ArrayType) {
                return new ArrayType(
                        heldIn(holder.getComponentType(), ((ArrayType) type).getElementType()));
            }
            return holder.isPrimitive() ? type : type.accept(this);
        }

        private static Class<?> fieldClass(Class<?> pojo, String name) {
            for (Class<?> owner = pojo; owner != null; owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    if (field.getName().equals(name)) {
                        return field.getType();
                    }
                }
            }
            return Object.class;
        }
    }
}
