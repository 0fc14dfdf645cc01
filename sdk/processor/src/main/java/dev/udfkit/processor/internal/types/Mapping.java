package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import java.util.List;
import java.util.Objects;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A Java type of an annotated method, with its SQL type and the way from one to the other.
 *
 * <p>A hint can name the Java class of its outermost type only. So Flink is given the default class
 * of each SQL type, and generated code converts the rest.
 */
public final class Mapping {
    /** How a Java type differs from the default class of its SQL type. */
    public enum Shape {
        /** Not at all, or by being its primitive. */
        DEFAULT,
        /** Flink converts it, which it does for a whole argument or result only. */
        BRIDGED,
        /** Flink passes an argument of any type as an {@code Object}. */
        ANY,
        VARIABLE,
        /** A date, time or timestamp of {@code java.sql}. */
        JDBC,
        OPTIONAL,
        ARRAY,
        LIST,
        MAP,
        /** A record or a POJO. */
        STRUCTURE
    }

    private final Shape shape;
    private final TypeMirror javaType;
    private final SqlType sqlType;
    private final List<Mapping> parts;
    private final @Nullable FieldAccess access;
    private final @Nullable TypeMirror rawSerializer;

    private Mapping(
            Shape shape,
            TypeMirror javaType,
            SqlType sqlType,
            List<Mapping> parts,
            @Nullable FieldAccess access,
            @Nullable TypeMirror rawSerializer) {
        this.shape = shape;
        this.javaType = javaType;
        this.sqlType = sqlType;
        this.parts = parts;
        this.access = access;
        this.rawSerializer = rawSerializer;
    }

    static Mapping of(Shape shape, TypeMirror javaType, SqlType sqlType, Mapping... parts) {
        return new Mapping(shape, javaType, sqlType, List.of(parts), null, null);
    }

    static Mapping bridged(TypeMirror javaType, SqlType sqlType, @Nullable TypeMirror serializer) {
        return new Mapping(Shape.BRIDGED, javaType, sqlType, List.of(), null, serializer);
    }

    static Mapping structure(
            TypeMirror javaType, SqlType row, List<Mapping> fields, FieldAccess access) {
        return new Mapping(Shape.STRUCTURE, javaType, row, fields, access, null);
    }

    public Shape shape() {
        return shape;
    }

    public TypeMirror javaType() {
        return javaType;
    }

    public SqlType sqlType() {
        return sqlType;
    }

    /** The element, the key and the value, or the fields. */
    public List<Mapping> parts() {
        return parts;
    }

    public FieldAccess access() {
        return Objects.requireNonNull(access);
    }

    public @Nullable TypeMirror rawSerializer() {
        return rawSerializer;
    }

    public boolean isPrimitive() {
        return javaType.getKind().isPrimitive();
    }

    /** Whether this mapping or one in it has that shape. */
    public boolean has(Shape wanted) {
        for (Mapping part : parts) {
            if (part.has(wanted)) {
                return true;
            }
        }
        return shape == wanted;
    }

    public boolean isGeneric() {
        return has(Shape.VARIABLE);
    }

    /** The class in which Flink passes or takes the value. */
    public String flinkClass(Mirrors mirrors) {
        switch (shape) {
            case OPTIONAL:
                return parts.get(0).flinkClass(mirrors);
            case ARRAY:
            case LIST:
                return isGeneric() ? Names.LIST : parts.get(0).flinkClass(mirrors) + "[]";
            case JDBC:
            case STRUCTURE:
                return sqlType.root().defaultClass();
            default:
                return Names.boxed(mirrors.erase(javaType));
        }
    }

    /** Whether a hint of its own must tell Flink more than the SQL type. */
    public boolean needsOwnHint() {
        return has(Shape.BRIDGED) || has(Shape.ANY);
    }

    /** Whether more than boxing lies between the value in Flink and that in the method. */
    public boolean needsConversion() {
        switch (shape) {
            case JDBC:
            case OPTIONAL:
            case STRUCTURE:
                return true;
            case ARRAY:
            case LIST:
                // Flink gets a list if it has a type variable in it, and otherwise an array.
                return isGeneric() != (shape == Shape.LIST)
                        || parts.get(0).isPrimitive()
                        || parts.get(0).needsConversion();
            case MAP:
                return parts.get(0).needsConversion() || parts.get(1).needsConversion();
            default:
                return false;
        }
    }
}
