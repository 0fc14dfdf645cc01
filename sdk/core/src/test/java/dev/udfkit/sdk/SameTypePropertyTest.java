package dev.udfkit.sdk;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Functions that lengthen, shorten and drop text and bytes give in a job what they give in Java,
 * wherever the values come from and however deep they lie. Flink cuts and pads only what it folds,
 * so each query reads a leaf out of a result.
 */
class SameTypePropertyTest {
    private static final int COLUMNS = 10;

    public static class Longer extends SameTypeScalar<Object> {
        @Override
        protected Object apply(Object value) {
            return withLeaves(value, leaf -> concat(leaf, leaf));
        }
    }

    public static class Shorter extends SameTypeScalar<Object> {
        @Override
        protected Object apply(Object value) {
            return withLeaves(value, SameTypePropertyTest::firstHalf);
        }
    }

    /** Puts NULL in the place of what lies so many containers deep. */
    public static class Dropped extends BinarySameTypeScalar<Object, Integer> {
        @Override
        protected @Nullable Object apply(Object value, Integer depth) {
            return depth == 0 ? null : withContents(value, inner -> apply(inner, depth - 1));
        }
    }

    /** Appends the leaf of the second argument to that of the first. */
    public static class Joined extends BinarySameTypeScalar<Object, Object> {
        @Override
        protected Object apply(Object first, Object second) {
            return withLeaves(first, leaf -> concat(leaf, leafOf(second)));
        }
    }

    /** A way to put a value in a container, and to take it out again. */
    private enum Nesting {
        ARRAY("ARRAY[%s]", "%s[1]"),
        MAP("MAP[7, %s]", "%s[7]"),
        ROW("ROW(7, %s)", "%s.`EXPR$1`");

        final String wrap;
        final String unwrap;

        Nesting(String wrap, String unwrap) {
            this.wrap = wrap;
            this.unwrap = unwrap;
        }
    }

    /** Two leaves of one kind, each as a value and as SQL, and what lies around both. */
    private record Column(Leaf first, Leaf second, List<Nesting> nestings) {
        static Column random(Random random) {
            boolean binary = random.nextInt(3) == 0;
            List<Nesting> all = List.of(Nesting.values());
            return new Column(
                    Leaf.random(random, binary),
                    Leaf.random(random, binary),
                    random.ints(random.nextInt(4), 0, all.size()).mapToObj(all::get).toList());
        }

        /** The calls on two expressions that stand for the leaves. */
        List<String> calls(String a, String b) {
            return List.of(
                    unwrapped("Longer(" + wrapped(a) + ")"),
                    unwrapped("Shorter(" + wrapped(a) + ")"),
                    unwrapped("Joined(" + wrapped(a) + ", " + wrapped(b) + ")"),
                    unwrapped("Dropped(" + wrapped(a) + ", " + nestings.size() + ")"),
                    unwrapped("Dropped(" + wrapped(a) + ", " + Math.min(1, nestings.size()) + ")")
                            + " IS NULL");
        }

        List<Object> results() {
            return Arrays.asList(
                    concat(first.value, first.value),
                    firstHalf(first.value),
                    concat(first.value, second.value),
                    null,
                    true);
        }

        private String wrapped(String sql) {
            for (Nesting nesting : nestings) {
                sql = nesting.wrap.formatted(sql);
            }
            return sql;
        }

        private String unwrapped(String sql) {
            for (int i = nestings.size() - 1; i >= 0; i--) {
                sql = nestings.get(i).unwrap.formatted(sql);
            }
            return sql;
        }
    }

    /** A value, its literal, that or a cast of it to a bounded length, and another literal. */
    private record Leaf(Object value, String literal, String sql, String other) {
        static Leaf random(Random random, boolean binary) {
            byte[] bytes = new byte[1 + random.nextInt(4)];
            random.nextBytes(bytes);
            String hex = HexFormat.of().formatHex(bytes);
            String literal = (binary ? "x'" : "'") + hex + "'";
            String type = binary ? "VARBINARY(" + bytes.length : "VARCHAR(" + hex.length();
            return new Leaf(
                    binary ? bytes : hex,
                    literal,
                    random.nextBoolean() ? literal : "CAST(" + literal + " AS " + type + "))",
                    binary ? "x'00'" : "'z'");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void literals(long seed) throws Exception {
        List<Column> columns = columns(seed);
        List<String> calls = new ArrayList<>();
        columns.forEach(column -> calls.addAll(column.calls(column.first.sql, column.second.sql)));

        assertResults(columns, calls, "");
    }

    @ParameterizedTest
    @ValueSource(longs = {3, 4})
    void columnsThatAFilterMakesConstant(long seed) throws Exception {
        List<Column> columns = columns(seed);
        List<Leaf> leaves = new ArrayList<>();
        columns.forEach(column -> leaves.addAll(List.of(column.first, column.second)));
        String filter =
                IntStream.range(0, leaves.size())
                        .mapToObj(i -> "c" + i + " = " + leaves.get(i).sql)
                        .collect(joining(" AND "));

        assertResults(columns, callsOnColumns(columns), from(leaves) + " WHERE " + filter);
    }

    @ParameterizedTest
    @ValueSource(longs = 5)
    void columnsThatVary(long seed) throws Exception {
        List<Column> columns = columns(seed);
        List<Leaf> leaves = new ArrayList<>();
        columns.forEach(column -> leaves.addAll(List.of(column.first, column.second)));

        assertResults(columns, callsOnColumns(columns), from(leaves) + " WHERE wanted");
    }

    private static List<Column> columns(long seed) {
        Random random = new Random(seed);
        return IntStream.range(0, COLUMNS).mapToObj(i -> Column.random(random)).toList();
    }

    private static List<String> callsOnColumns(List<Column> columns) {
        List<String> calls = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            calls.addAll(columns.get(i).calls("c" + 2 * i, "c" + (2 * i + 1)));
        }
        return calls;
    }

    /** With a cast among its values, Flink would not fold a call on a filtered column. */
    private static String from(List<Leaf> leaves) {
        return " FROM (VALUES (TRUE, %s), (FALSE, %s)) AS v(wanted, %s)"
                .formatted(
                        leaves.stream().map(Leaf::literal).collect(joining(", ")),
                        leaves.stream().map(Leaf::other).collect(joining(", ")),
                        IntStream.range(0, leaves.size())
                                .mapToObj(i -> "c" + i)
                                .collect(joining(", ")));
    }

    private static void assertResults(List<Column> columns, List<String> calls, String from)
            throws Exception {
        TableEnvironment tables = Flink.tables(Map.of());
        List.of(Longer.class, Shorter.class, Joined.class, Dropped.class)
                .forEach(type -> tables.createTemporarySystemFunction(type.getSimpleName(), type));
        List<Object> expected = columns.stream().flatMap(c -> c.results().stream()).toList();

        List<Row> rows = Flink.rows(tables.sqlQuery("SELECT " + String.join(", ", calls) + from));

        assertThat(rows).hasSize(1);
        for (int i = 0; i < calls.size(); i++) {
            assertThat(rows.get(0).getField(i))
                    .as("SELECT %s%s", calls.get(i), from)
                    .isEqualTo(expected.get(i));
        }
    }

    private static Object withLeaves(Object value, UnaryOperator<Object> change) {
        return value instanceof String || value instanceof byte[]
                ? change.apply(value)
                : withContents(value, inner -> withLeaves(inner, change));
    }

    private static Object withContents(
            Object container, Function<Object, @Nullable Object> change) {
        if (container instanceof Object[] array) {
            Object[] changed = array.clone();
            Arrays.setAll(changed, i -> change.apply(array[i]));
            return changed;
        }
        if (container instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> changed = new HashMap<>();
            map.forEach((key, inner) -> changed.put(key, change.apply(inner)));
            return changed;
        }
        Row row = (Row) container;
        return Row.of(row.getField(0), change.apply(row.getField(1)));
    }

    private static Object leafOf(Object value) {
        if (value instanceof Object[] array) {
            return leafOf(array[0]);
        }
        if (value instanceof Map<?, ?> map) {
            return leafOf(map.get(7));
        }
        return value instanceof Row row ? leafOf(row.getField(1)) : value;
    }

    private static Object concat(Object first, Object second) {
        if (first instanceof byte[] head && second instanceof byte[] tail) {
            byte[] both = Arrays.copyOf(head, head.length + tail.length);
            System.arraycopy(tail, 0, both, head.length, tail.length);
            return both;
        }
        return (String) first + second;
    }

    private static Object firstHalf(Object leaf) {
        return leaf instanceof String text
                ? text.substring(0, text.length() / 2)
                : Arrays.copyOf((byte[]) leaf, ((byte[]) leaf).length / 2);
    }
}
