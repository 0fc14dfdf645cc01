package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Names;
import java.util.List;

/** The families of SQL types, each with the Java classes it converts to, the default first. */
public enum Root {
    CHAR(Names.STRING, Names.BYTES, Names.DATA + "StringData"),
    BINARY(Names.BYTES),
    BOOLEAN("java.lang.Boolean"),
    TINYINT("java.lang.Byte"),
    SMALLINT("java.lang.Short"),
    INT(Names.INTEGER),
    BIGINT(Names.LONG),
    FLOAT("java.lang.Float"),
    DOUBLE("java.lang.Double"),
    DECIMAL(Names.BIG_DECIMAL, Names.DATA + "DecimalData"),
    DATE("java.time.LocalDate", "java.sql.Date", Names.INTEGER),
    TIME("java.time.LocalTime", "java.sql.Time", Names.LONG, Names.INTEGER),
    TIMESTAMP("java.time.LocalDateTime", "java.sql.Timestamp", Names.DATA + "TimestampData"),
    TIMESTAMP_LTZ(
            "java.time.Instant",
            "java.sql.Timestamp",
            Names.INTEGER,
            Names.LONG,
            Names.DATA + "TimestampData"),
    TIMESTAMP_TZ("java.time.OffsetDateTime", "java.time.ZonedDateTime"),
    YEAR_MONTH("java.time.Period", Names.INTEGER),
    DAY_TIME("java.time.Duration", Names.LONG),
    ARRAY(Names.LIST, Names.ARRAY_DATA),
    MULTISET(Names.MAP, Names.MAP_DATA),
    MAP(Names.MAP, Names.MAP_DATA),
    ROW(Names.ROW, Names.ROW_DATA),
    STRUCTURED(Names.ROW, Names.ROW_DATA),
    RAW(Names.BYTES, Names.DATA + "RawValueData"),
    DESCRIPTOR("org.apache.flink.types.ColumnList"),
    VARIANT(
            "org.apache.flink.types.variant.BinaryVariant",
            "org.apache.flink.types.variant.Variant"),
    BITMAP(
            "org.apache.flink.types.bitmap.RoaringBitmapData",
            "org.apache.flink.types.bitmap.Bitmap"),
    /** A type that is faulty or that only a running Flink can tell. No rule applies to it. */
    UNKNOWN(Names.OBJECT);

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> classes;

    Root(String... classes) {
        this.classes = List.of(classes);
    }

    List<String> classes() {
        return classes;
    }

    public String defaultClass() {
        return this == VARIANT || this == BITMAP ? internalClass() : classes.get(0);
    }

    /** The class of the value inside a {@code RowData}. */
    public String internalClass() {
        return classes.get(classes.size() - 1);
    }
}
