package dev.udfkit.testkit.internal.core.function;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.DataFlow;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.flink.TypeFactory;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Reads the columns of an untyped table from the code: the names in {@code getField}, and the casts
 * after it.
 */
final class RowReads {
    private static final Pattern READS =
            Pattern.compile("org/apache/flink/types/Row\\.getField(As)?\\(");
    private static final Pattern MAKES_A_ROW =
            Pattern.compile("org/apache/flink/types/Row\\.of(Kind)?\\(");
    private static final Pattern OPENS =
            Pattern.compile(
                    "java/(util|lang)/[\\w$]+\\.(get|getOrDefault|entrySet|values|iterator|next|getValue)\\(");
    private static final Pattern EQUALS = Pattern.compile("java/lang/(?!Object)\\w+\\.equals");
    private static final int DEEPEST = 4;
    private static final Map<Class<?>, DataType> USUAL =
            Map.of(
                    BigDecimal.class,
                    DataTypes.DECIMAL(10, 2),
                    Instant.class,
                    DataTypes.TIMESTAMP_LTZ(3),
                    LocalDateTime.class,
                    DataTypes.TIMESTAMP(3),
                    LocalTime.class,
                    DataTypes.TIME());

    private final FunctionCode code;
    private final DataFlow flow;
    private final TypeFactory types;
    private final List<DataType> output;
    private final Map<String, DataType> columns;
    private @Nullable DataType ofOtherNames;
    private boolean isCertain = true;

    /**
     * Takes all that the table's parameter goes into, and the types of the function's own columns
     * if they are known.
     */
    RowReads(FunctionCode code, Set<DataFlow.Use> uses, List<DataType> output) {
        this.output = output;
        this.code = code;
        this.flow = code.flow();
        this.types = new TypeFactory(code.classLoader());
        this.columns = fields(uses, 0);
    }

    /** Those that it reads by position are at their positions. */
    Map<String, DataType> columns() {
        return columns;
    }

    /** The type of what it reads by a name that is not written in the code. */
    DataType ofOtherNames() {
        return requireNonNullElse(ofOtherNames, DataTypes.STRING());
    }

    /** False if a name or a type is a guess, or if the row goes on as a whole. */
    boolean isCertain() {
        return isCertain;
    }

    static boolean isARead(DataFlow.Use use) {
        return use.site.calls(READS);
    }

    private Map<String, DataType> fields(Set<DataFlow.Use> uses, int depth) {
        Map<String, DataType> named = new LinkedHashMap<>();
        NavigableMap<Integer, DataType> numbered = new TreeMap<>();
        List<DataFlow.Use> inOrder = new ArrayList<>(uses);
        inOrder.sort(
                Comparator.comparingInt((DataFlow.Use use) -> use.site.line())
                        .thenComparingInt(use -> use.site.index()));
        for (DataFlow.Use use : inOrder) {
            if (!isARead(use) || !isReceiver(use)) {
                isCertain &= isReceiver(use) || !use.site.isCall();
                continue;
            }
            DataFlow.Use name = flow.operands(use.site).get(1);
            Optional<DataType> type = typeAfter(use.site, depth);
            List<Object> constants =
                    flow.origins(name).stream().map(RowReads::constant).collect(toList());
            if (!flow.isFixed(name) || constants.contains(null)) {
                isCertain = false;
                ofOtherNames = ofOtherNames == null ? type.orElse(null) : ofOtherNames;
                continue;
            }
            isCertain &= type.isPresent();
            for (Object constant : constants) {
                if (constant instanceof Integer) {
                    enter(numbered, (Integer) constant, type);
                } else {
                    enter(named, constant.toString(), type);
                }
            }
        }
        Map<String, DataType> fields = new LinkedHashMap<>();
        for (int i = 0; !numbered.isEmpty() && i <= numbered.lastKey(); i++) {
            fields.put("f" + i, numbered.getOrDefault(i, DataTypes.STRING()));
        }
        fields.putAll(named);
        return fields;
    }

    /**
     * Text stands in until a read tells more. Two reads of one nested row may ask for different
     * fields.
     */
    private static <K> void enter(Map<K, DataType> fields, K name, Optional<DataType> type) {
        fields.merge(
                name,
                type.orElse(DataTypes.STRING()),
                (known, other) -> {
                    if (known.getLogicalType().is(LogicalTypeRoot.ROW)
                            && other.getLogicalType().is(LogicalTypeRoot.ROW)) {
                        Map<String, DataType> both = new LinkedHashMap<>();
                        Stream.of(known, other)
                                .flatMap(row -> DataType.getFields(row).stream())
                                .forEach(
                                        field ->
                                                both.putIfAbsent(
                                                        field.getName(), field.getDataType()));
                        return asRow(both);
                    }
                    return known.equals(DataTypes.STRING()) ? other : known;
                });
    }

    static DataType asRow(Map<String, DataType> fields) {
        return DataTypes.ROW(
                fields.entrySet().stream()
                        .map(field -> DataTypes.FIELD(field.getKey(), field.getValue()))
                        .toArray(DataTypes.Field[]::new));
    }

    private Optional<DataType> typeAfter(Site read, int depth) {
        Set<DataFlow.Use> uses = flow.spread(read, use -> false).uses;
        Optional<Class<?>> first = classIn(uses);
        if (first.filter(type -> type == Map.class || type == Row[].class || type == Object[].class)
                .isEmpty()) {
            return first.flatMap(type -> typeOf(type, uses, depth))
                    .or(
                            () -> {
                                isCertain = false;
                                return typeInTheOutput(uses);
                            });
        }
        Set<DataFlow.Use> ofElements =
                new LinkedHashSet<>(
                        flow.spread(
                                        read,
                                        use ->
                                                isReceiver(use)
                                                        && (use.site.readsArray()
                                                                || use.site.calls(OPENS)))
                                .uses);
        ofElements.removeAll(uses);
        Optional<Class<?>> elements =
                first.get() == Row[].class ? Optional.of(Row.class) : classIn(ofElements);
        DataType element =
                elements.flatMap(type -> typeOf(type, ofElements, depth))
                        .orElse(DataTypes.STRING());
        // Nothing tells the type of a map's keys.
        isCertain = false;
        return Optional.of(
                first.get() == Map.class
                        ? DataTypes.MAP(DataTypes.STRING(), element)
                        : DataTypes.ARRAY(element));
    }

    /** A value that goes straight into {@code Row.of} needs no cast. */
    private Optional<DataType> typeInTheOutput(Set<DataFlow.Use> uses) {
        return uses.stream()
                .filter(use -> use.site.opcode() == Opcodes.AASTORE)
                .map(use -> flow.operands(use.site))
                .filter(
                        store ->
                                flow.origins(store.get(0)).stream()
                                        .flatMap(
                                                array ->
                                                        flow
                                                                .spread(array, use -> false)
                                                                .uses
                                                                .stream())
                                        .anyMatch(use -> use.site.calls(MAKES_A_ROW)))
                .flatMap(store -> flow.origins(store.get(1)).stream().map(RowReads::constant))
                .filter(index -> index instanceof Integer && (Integer) index < output.size())
                .map(
                        index ->
                                TypeConversions.fromLogicalToDataType(
                                        output.get((Integer) requireNonNull(index))
                                                .getLogicalType()
                                                .copy(true)))
                .findFirst();
    }

    /** What the value is cast to, or else compared with. */
    private Optional<Class<?>> classIn(Set<DataFlow.Use> uses) {
        List<String> named =
                Stream.concat(
                                uses.stream()
                                        .filter(use -> use.site.instruction instanceof TypeInsnNode)
                                        .map(use -> ((TypeInsnNode) use.site.instruction).desc),
                                uses.stream()
                                        .filter(use -> use.site.calls(EQUALS))
                                        .map(use -> use.site.call().owner))
                        .filter(name -> !name.equals("java/util/Map$Entry"))
                        .distinct()
                        .collect(toList());
        isCertain &= named.size() <= 1;
        return named.stream().flatMap(name -> code.load(name).stream()).findFirst();
    }

    private Optional<DataType> typeOf(Class<?> type, Set<DataFlow.Use> uses, int depth) {
        if (type == Row.class) {
            Map<String, DataType> fields = depth < DEEPEST ? fields(uses, depth + 1) : Map.of();
            return Optional.of(asRow(fields.isEmpty() ? Map.of("f0", DataTypes.STRING()) : fields));
        } else if (type == Number.class) {
            boolean fraction =
                    uses.stream()
                            .anyMatch(
                                    use ->
                                            use.site.isCall()
                                                    && use.site.call().desc.matches("\\(\\)[DF]"));
            return Optional.of(fraction ? DataTypes.DOUBLE() : DataTypes.BIGINT());
        }
        try {
            return Optional.ofNullable(USUAL.get(type))
                    .or(
                            () ->
                                    Optional.of(
                                            TypeConversions.fromLogicalToDataType(
                                                    types.createDataType(type).getLogicalType())));
        } catch (ValidationException noSqlType) {
            return Optional.empty();
        }
    }

    private boolean isReceiver(DataFlow.Use use) {
        return (use.site.hasReceiver() || use.site.readsArray())
                && flow.operands(use.site).get(0).equals(use);
    }

    private static @Nullable Object constant(Site site) {
        return site.opcode() >= Opcodes.ICONST_0 && site.opcode() <= Opcodes.ICONST_5
                ? (Object) (site.opcode() - Opcodes.ICONST_0)
                : site.constant();
    }
}
