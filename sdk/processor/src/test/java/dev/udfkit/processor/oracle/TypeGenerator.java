package dev.udfkit.processor.oracle;

import java.util.ArrayList;
import java.util.List;

/** Java types with hints, and the classes that they need. */
final class TypeGenerator {
    private static final List<String> PLAIN =
            List.of(
                    "String",
                    "String",
                    "Integer",
                    "Long",
                    "Double",
                    "Boolean",
                    "Byte",
                    "Short",
                    "Float",
                    "byte[]",
                    "LocalDate",
                    "LocalTime",
                    "LocalDateTime",
                    "Instant",
                    "Duration",
                    "Period",
                    "java.sql.Timestamp",
                    "java.sql.Date");
    private static final List<String> PRIMITIVE =
            List.of("int", "long", "double", "boolean", "byte", "int[]", "long[][]");
    private static final List<String> ODD =
            List.of(
                    "Object",
                    "Row",
                    "BigDecimal",
                    "BigInteger",
                    "Number",
                    "CharSequence",
                    "char",
                    "Character",
                    "char[]",
                    "Void",
                    "UUID",
                    "java.util.Date",
                    "ZonedDateTime",
                    "StringBuilder",
                    "DayOfWeek",
                    "AtomicLong",
                    "StringData",
                    "RowData",
                    "DecimalData",
                    "TimestampData",
                    "ArrayData",
                    "MapData",
                    "GenericRowData",
                    "Object[]",
                    "List",
                    "Map",
                    "Tuple2",
                    "List<?>",
                    "List<? extends Number>",
                    "ArrayList<String>",
                    "Set<String>",
                    "Collection<Long>",
                    "HashMap<String, Long>",
                    "TreeMap<String, Long>",
                    "Optional<String>",
                    "Map.Entry<String, Long>",
                    "AbstractMap.SimpleEntry<String, Long>");

    /**
     * Hints whose own conversion class is the Java type, so that they also serve in a function
     * hint.
     */
    private static final List<Slot> EXACT =
            List.of(
                    new Slot("String", "\"STRING\""),
                    new Slot("String", "\"VARCHAR(10) NOT NULL\""),
                    new Slot("Integer", "\"INT\""),
                    new Slot("Long", "\"BIGINT\""),
                    new Slot("Long", "bridgedTo = Long.class"),
                    new Slot("BigDecimal", "\"DECIMAL(12, 4)\""),
                    new Slot("Row", "\"ROW<a STRING, b INT>\""),
                    new Slot("RowData", "value = \"ROW<a STRING>\", bridgedTo = RowData.class"),
                    new Slot("String[]", "\"ARRAY<STRING>\""),
                    new Slot("List<String>", "value = \"ARRAY<STRING>\", bridgedTo = List.class"),
                    new Slot("Map<String, Integer>", "\"MULTISET<STRING>\""),
                    new Slot("Map<String, Long[]>", "\"MAP<STRING, ARRAY<BIGINT>>\""),
                    new Slot("UUID", "value = \"RAW\", bridgedTo = UUID.class"),
                    new Slot("Instant", "\"TIMESTAMP_LTZ(3)\""),
                    new Slot("int", "value = \"INT NOT NULL\", bridgedTo = int.class"),
                    new Slot("StringData", "value = \"STRING\", bridgedTo = StringData.class"));

    /** Hints that need the declaration they stand on. */
    private static final List<Slot> DECLARED =
            List.of(
                    new Slot("Long", "\"TIMESTAMP_LTZ(3)\""),
                    new Slot("byte[]", "\"STRING\""),
                    new Slot("int", "\"DATE NOT NULL\""),
                    new Slot("List<Integer>", "\"ARRAY<INT>\""),
                    new Slot("long[]", "\"ARRAY<BIGINT NOT NULL>\""),
                    new Slot("TimestampData", "\"TIMESTAMP(3)\""),
                    new Slot("ArrayData", "\"ARRAY<ROW<a DECIMAL(4, 2)>>\""),
                    new Slot(
                            "List<BigDecimal>",
                            "defaultDecimalPrecision = 12, defaultDecimalScale = 2"),
                    new Slot("LocalDateTime", "defaultSecondPrecision = 3"),
                    new Slot("Set<String>", "allowRawGlobally = HintFlag.TRUE"),
                    new Slot("List<UUID>", "allowRawPattern = \"java.util.U\""),
                    new Slot("Map<String, BigInteger>", "forceRawPattern = \"java.math\""),
                    new Slot("Object", "\"RAW\""));

    private static final List<String> STRAY_HINTS =
            List.of(
                    "\"INT\"",
                    "\"BIGINT\"",
                    "\"BIGINT NOT NULL\"",
                    "\"STRING\"",
                    "\"BYTES\"",
                    "\"DATE\"",
                    "\"TIME(0)\"",
                    "\"TIMESTAMP(3)\"",
                    "\"DECIMAL(10, 2)\"",
                    "\"ROW<a INT>\"",
                    "\"RAW\"",
                    "\"INTERVAL MONTH\"",
                    "value = \"INT\", bridgedTo = int.class",
                    "value = \"STRING\", bridgedTo = StringBuilder.class",
                    "value = \"DATE\", bridgedTo = java.sql.Date.class",
                    "bridgedTo = Row.class",
                    "bridgedTo = String.class",
                    "inputGroup = InputGroup.ANY",
                    "defaultDecimalPrecision = 40",
                    "defaultDecimalScale = 2",
                    "defaultDecimalPrecision = 5, defaultDecimalScale = 2",
                    "defaultSecondPrecision = 10",
                    "defaultYearPrecision = 0",
                    "allowRawPattern = \"java.lang\"",
                    "allowRawGlobally = HintFlag.FALSE");

    private final Dice dice;
    private final String outer;
    private final List<String> classes = new ArrayList<>();

    TypeGenerator(Dice dice, String outer) {
        this.dice = dice;
        this.outer = outer;
    }

    /** The declarations of the classes that the types so far mention. */
    String classes() {
        return String.join("\n", classes);
    }

    /** The type of a parameter or a return type, where Flink compares hint and class. */
    Slot verified() {
        if (!dice.risky()) {
            return field(2);
        }
        String java =
                dice.oneIn(2)
                        ? dice.pick(ODD)
                        : dice.oneIn(3) ? dice.pick(PRIMITIVE) : dice.pick(PLAIN);
        if (!java.contains("<") && dice.oneIn(4)) {
            return new Slot(
                    java,
                    dice.pick(
                            "\"ARRAY<INT>\"",
                            "\"ARRAY<BIGINT NOT NULL>\"",
                            "\"MAP<STRING, INT>\""));
        }
        return dice.oneIn(4)
                ? new Slot("Object", quoted(true))
                : new Slot(java, dice.pick(STRAY_HINTS));
    }

    /** The type of a field. A hint that does not fit one fails only on a value, so all fit. */
    Slot field(int depth) {
        return switch (dice.below(10)) {
            case 0 -> dice.pick(EXACT);
            case 1 -> dice.pick(DECLARED);
            case 2 -> new Slot(dice.pick(PRIMITIVE));
            case 3 -> new Slot("Object", quoted(dice.risky()));
            default -> new Slot(unhinted(depth));
        };
    }

    /** A type whose hint can stand in a function hint. */
    Slot exact() {
        return dice.risky()
                ? new Slot("Object", dice.oneIn(2) ? quoted(true) : dice.pick(STRAY_HINTS))
                : dice.pick(EXACT);
    }

    private String quoted(boolean damaged) {
        return '"' + TypeStrings.next(dice, damaged) + '"';
    }

    /** A reference type without a hint. */
    String unhinted(int depth) {
        if (dice.risky() && dice.oneIn(2)) {
            return new Slot(dice.pick(ODD)).boxed();
        }
        return switch (depth == 0 ? 15 : dice.below(16)) {
            case 0 -> "List<" + unhinted(depth - 1) + ">";
            case 1 -> "Map<" + dice.pick(PLAIN) + ", " + unhinted(depth - 1) + ">";
            case 2 -> unhinted(depth - 1) + "[]";
            case 3 -> "Tuple2<" + unhinted(depth - 1) + ", " + unhinted(depth - 1) + ">";
            case 4 -> structure(depth - 1, false);
            case 5 -> holder(depth - 1);
            default -> dice.pick(PLAIN);
        };
    }

    private String holder(int depth) {
        String argument = unhinted(depth);
        String name = "Holder" + classes.size();
        classes.add(
                "public static class "
                        + name
                        + "<T> { public "
                        + dice.pick("T", "List<T>", "T[]", "Map<String, T>")
                        + " value; }");
        return outer + "." + name + (dice.reckless() ? "" : "<" + argument + ">");
    }

    /** A class meant as a structured type. */
    String structure(int depth, boolean withViews) {
        List<Slot> fields = new ArrayList<>();
        for (int count = dice.reckless() ? 0 : 1 + dice.below(3); count > 0; count--) {
            fields.add(withViews && dice.oneIn(4) ? view() : field(depth));
        }
        String parent = depth > 0 && dice.oneIn(8) ? parent() : "";
        String name = "Type" + classes.size();
        if (dice.reckless()) {
            fields.add(new Slot(dice.pick(name, "List<" + name + ">")));
        }
        classes.add(new StructureWriter(dice, name, parent, fields).write());
        return outer + "." + name;
    }

    private String parent() {
        String name = "Parent" + classes.size();
        classes.add(
                dice.pick("public ", "", "public abstract ")
                        + "static class "
                        + name
                        + " { "
                        + (dice.risky() ? "protected" : "public")
                        + " long inherited; }");
        return name;
    }

    private Slot view() {
        if (dice.risky()) {
            return dice.pick(
                    List.of(
                            new Slot("MapView"),
                            new Slot("ListView<Row>"),
                            new Slot("ListView<String>", "\"STRING\""),
                            new Slot("MapView<String, Long>", "\"ARRAY<STRING>\"")));
        }
        return dice.pick(
                List.of(
                        new Slot("ListView<" + unhinted(0) + ">"),
                        new Slot("MapView<String, Long>"),
                        new Slot("ListView<BigDecimal>", "\"ARRAY<DECIMAL(9, 2)>\"")));
    }
}
