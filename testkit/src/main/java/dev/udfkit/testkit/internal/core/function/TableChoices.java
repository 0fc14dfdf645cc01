package dev.udfkit.testkit.internal.core.function;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.flink.TypeFactory;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.StaticArgument;
import org.apache.flink.table.types.inference.StaticArgumentTrait;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.utils.TypeConversions;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * Gives each table of a process table function its columns, its key and its time: as the test says,
 * or else as the function asks for them.
 */
final class TableChoices {
    private static final String ADDED_KEY = "key";
    private static final String ADDED_TIME = "ts";
    private static final String ADDED_VALUE = "value";
    private static final Pattern LIKE_A_KEY = Pattern.compile("(?i).*(id|key)");

    private static final Pattern LIKE_THE_TIME =
            Pattern.compile("(?i)(row|event)?_?(ts|time|timestamp)");

    private final String function;
    private final Options options;
    private final TypeFactory types;
    private final List<Draft> drafts = new ArrayList<>();

    TableChoices(String function, Options options, TypeFactory types) {
        this.function = function;
        this.options = options;
        this.types = types;
    }

    /**
     * @param named columns that scalar arguments stand for
     */
    void add(StaticArgument argument, Supplier<RowReads> reads, Set<String> named) {
        Map<String, String> given = options.get(Options.COLUMNS);
        Optional<String> sql =
                Optional.ofNullable(given.getOrDefault(argument.getName(), given.get("")));
        Draft draft = new Draft(argument);
        if (sql.isPresent() && argument.getDataType().isPresent()) {
            throw new IllegalArgumentException(
                    function
                            + " declares the columns of "
                            + argument.getName()
                            + " itself, so drop withColumns.");
        } else if (sql.isPresent() || argument.getDataType().isPresent()) {
            draft.provenance =
                    sql.isPresent()
                            ? TableArgument.Provenance.GIVEN
                            : TableArgument.Provenance.DECLARED;
            DataType.getFields(argument.getDataType().orElseGet(() -> parse(sql.orElseThrow())))
                    .forEach(
                            field ->
                                    draft.columns.put(
                                            field.getName(),
                                            TypeConversions.fromLogicalToDataType(
                                                    field.getDataType().getLogicalType())));
        } else {
            RowReads read = reads.get();
            draft.provenance =
                    read.isCertain()
                            ? TableArgument.Provenance.READ
                            : TableArgument.Provenance.GUESSED;
            draft.columns.putAll(read.columns());
            // It would be the primary key, which Flink makes NOT NULL.
            draft.columns.computeIfPresent("id", (name, type) -> type.notNull());
            named.forEach(column -> draft.columns.putIfAbsent(column, read.ofOtherNames()));
            if (draft.columns.isEmpty()) {
                add(draft, ADDED_VALUE, read.ofOtherNames());
            }
        }
        drafts.add(draft);
    }

    /** A table without a time column can have no watermarks. */
    List<TableArgument> choose(boolean withTime) {
        Optional<List<String>> key = options.find(Options.KEY);
        if (key.isPresent() && !drafts.get(0).argument.is(StaticArgumentTrait.SET_SEMANTIC_TABLE)) {
            throw new IllegalArgumentException(
                    function + " takes its table row by row, and has no key. Drop withKey.");
        } else if (withTime || !options.get(Options.TIME_COLUMNS).isEmpty()) {
            drafts.forEach(this::chooseTime);
        }
        if (drafts.get(0).argument.is(StaticArgumentTrait.SET_SEMANTIC_TABLE)) {
            key.ifPresentOrElse(
                    names -> drafts.forEach(draft -> takeKey(draft, names)), this::guessKey);
        }
        Map<Object, Integer> places = new HashMap<>();
        List<TableArgument> tables = new ArrayList<>();
        for (Draft draft : drafts) {
            List<Integer> positions = new ArrayList<>();
            // Tables share a place for their keys, and for columns that are alike.
            draft.columns.forEach(
                    (name, type) ->
                            positions.add(
                                    name.equals(draft.time)
                                            ? ProcessCall.TIME
                                            : places.computeIfAbsent(
                                                    draft.key.contains(name)
                                                            ? draft.key.indexOf(name)
                                                            : List.of(name, type),
                                                    unused ->
                                                            ProcessCall.FIRST_COLUMN
                                                                    + places.size())));
            tables.add(
                    new TableArgument(
                            draft.argument,
                            RowReads.asRow(draft.columns),
                            draft.provenance,
                            draft.key,
                            draft.added,
                            positions));
        }
        return tables;
    }

    private void chooseTime(Draft draft) {
        List<String> named = options.get(Options.TIME_COLUMNS);
        List<String> times =
                draft.columns.entrySet().stream()
                        .filter(
                                column ->
                                        LogicalTypeChecks.canBeTimeAttributeType(
                                                column.getValue().getLogicalType()))
                        .map(Map.Entry::getKey)
                        .filter(column -> named.isEmpty() || named.contains(column))
                        .collect(toList());
        Optional<String> byName =
                times.stream().filter(LIKE_THE_TIME.asMatchPredicate()).findFirst();
        // Of several that the code reads, none need be the row's own time.
        if (byName.isPresent() || times.size() == 1 || (!times.isEmpty() && !draft.isOpen())) {
            draft.time = byName.orElse(times.get(0));
            LogicalType type = requireNonNull(draft.columns.get(draft.time)).getLogicalType();
            DataType millis =
                    type.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)
                            ? DataTypes.TIMESTAMP_LTZ(3)
                            : DataTypes.TIMESTAMP(3);
            draft.columns.computeIfPresent(
                    draft.time,
                    (name, own) ->
                            LogicalTypeChecks.getPrecision(type) <= 3
                                    ? own
                                    : type.isNullable() ? millis : millis.notNull());
        } else if (!named.isEmpty()
                && (!draft.isOpen() || draft.columns.containsKey(named.get(0)))) {
            throw new IllegalArgumentException(
                    "withTime names no TIMESTAMP column of " + draft + ".");
        } else if (draft.provenance != TableArgument.Provenance.DECLARED) {
            // All time columns of a call must be of one kind.
            DataType type =
                    drafts.stream()
                            .flatMap(other -> Stream.ofNullable(other.time).map(other.columns::get))
                            .findFirst()
                            .orElse(DataTypes.TIMESTAMP_LTZ(3));
            draft.time = add(draft, named.isEmpty() ? ADDED_TIME : named.get(0), type);
        }
    }

    /** With several tables, each takes those of the names that it has. */
    private void takeKey(Draft draft, List<String> names) {
        List<String> own =
                names.stream().filter(draft.columns::containsKey).distinct().collect(toList());
        if (draft.isOpen() && (drafts.size() == 1 || own.isEmpty())) {
            names.forEach(
                    name ->
                            draft.columns.putIfAbsent(
                                    name,
                                    drafts.stream()
                                            .flatMap(
                                                    other ->
                                                            Stream.ofNullable(
                                                                    other.columns.get(name)))
                                            .findFirst()
                                            .orElse(DataTypes.STRING())));
            own = names;
        }
        if (own.size() < (drafts.size() == 1 ? names.size() : Math.min(1, names.size()))
                || (draft.time != null && own.contains(draft.time))) {
            throw new IllegalArgumentException(
                    "withKey names "
                            + names
                            + ", which must be columns of "
                            + draft
                            + " other than its time.");
        }
        draft.key = own;
    }

    /**
     * Any column is a valid key. One is added where that is possible, so that those which the code
     * reads vary within a key.
     */
    private void guessKey() {
        List<Draft> declared =
                drafts.stream()
                        .filter(draft -> draft.provenance == TableArgument.Provenance.DECLARED)
                        .collect(toList());
        Optional<DataType> type =
                declared.isEmpty()
                        ? Optional.of(DataTypes.STRING())
                        : declared.get(0)
                                .keyCandidates()
                                .map(declared.get(0).columns::get)
                                .filter(
                                        each ->
                                                declared.stream()
                                                        .allMatch(
                                                                other ->
                                                                        other.keyOf(each)
                                                                                .isPresent()))
                                .findFirst();
        for (Draft draft : drafts) {
            if (type.isEmpty() && !draft.argument.is(StaticArgumentTrait.OPTIONAL_PARTITION_BY)) {
                throw new Inconclusive(
                        "No column of " + draft + " is like a key. Name one: .withKey(\"...\")");
            }
            type.ifPresent(
                    found ->
                            draft.key =
                                    List.of(
                                            declared.contains(draft)
                                                    ? draft.keyOf(found).orElseThrow()
                                                    : add(draft, ADDED_KEY, found)));
        }
    }

    @CanIgnoreReturnValue
    private String add(Draft draft, String wanted, DataType type) {
        String name =
                Stream.iterate(wanted, taken -> taken + "_")
                        .filter(
                                free ->
                                        drafts.stream()
                                                .noneMatch(
                                                        other ->
                                                                other.columns.containsKey(free)
                                                                        && (other.equals(draft)
                                                                                || !(free.equals(
                                                                                                other.time)
                                                                                        || other.key
                                                                                                .contains(
                                                                                                        free)))))
                        .findFirst()
                        .orElseThrow();
        draft.columns.put(name, type);
        draft.added.add(name);
        return name;
    }

    private DataType parse(String columns) {
        try {
            return types.createDataType("ROW<" + columns + ">");
        } catch (ValidationException e) {
            throw new IllegalArgumentException(
                    "withColumns takes names and types, as in \"id STRING, ts TIMESTAMP(3)\". "
                            + ExceptionUtils.getRootCause(e).getMessage(),
                    e);
        }
    }

    private static final class Draft {
        final StaticArgument argument;
        final Map<String, DataType> columns = new LinkedHashMap<>();
        TableArgument.Provenance provenance = TableArgument.Provenance.DECLARED;
        final Set<String> added = new HashSet<>();
        List<String> key = List.of();
        @Nullable String time;

        Draft(StaticArgument argument) {
            this.argument = argument;
        }

        boolean isOpen() {
            return provenance.areFromTheCode();
        }

        /**
         * The likeliest first. A name that only ends like a key's, as user_id does, is likelier
         * than the row's own id.
         */
        Stream<String> keyCandidates() {
            return columns.entrySet().stream()
                    .filter(
                            column ->
                                    column.getValue()
                                            .getLogicalType()
                                            .isAnyOf(
                                                    LogicalTypeFamily.CHARACTER_STRING,
                                                    LogicalTypeFamily.INTEGER_NUMERIC))
                    .sorted(
                            Comparator.comparing(
                                            (Map.Entry<String, DataType> column) ->
                                                    !LIKE_A_KEY.matcher(column.getKey()).matches())
                                    .thenComparing(column -> column.getKey().equalsIgnoreCase("id"))
                                    .thenComparing(
                                            column ->
                                                    !column.getValue()
                                                            .getLogicalType()
                                                            .is(
                                                                    LogicalTypeFamily
                                                                            .CHARACTER_STRING)))
                    .map(Map.Entry::getKey);
        }

        Optional<String> keyOf(DataType type) {
            return keyCandidates()
                    .filter(
                            name ->
                                    type.nullable()
                                            .equals(requireNonNull(columns.get(name)).nullable()))
                    .findFirst();
        }

        @Override
        public String toString() {
            return argument.getName() + " " + columns.keySet();
        }
    }
}
