package dev.udfkit.testkit.internal.sql.query;

import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.ObjectIdentifier;

/** A test's name for a table: {@code orders}, {@code shop.orders} or {@code hive.shop.orders}. */
final class TableName {
    private static final Pattern PART = Pattern.compile("`((?:[^`]|``)++)`|[^.]++");

    private final String text;
    private final List<String> parts;

    TableName(String text) {
        this.text = text;
        this.parts =
                PART.matcher(text)
                        .results()
                        .map(
                                part ->
                                        part.group(1) == null
                                                ? part.group()
                                                : part.group(1).replace("``", "`"))
                        .collect(toList());
    }

    /** The shortest name that tells this table from the others. */
    static String among(ObjectIdentifier table, Collection<ObjectIdentifier> all) {
        List<String> path = table.toList();
        for (int from = 2; from >= 0; from--) {
            TableName name = new TableName(String.join(".", path.subList(from, 3)));
            if (name.fit(table) > 0
                    && all.stream().allMatch(id -> id.equals(table) || name.fit(id) == 0)) {
                return name.text;
            }
        }
        return table.asSerializableString();
    }

    /** How many parts of the table's path this name spells out, or 0 if it means another table. */
    int fit(ObjectIdentifier table) {
        if (text.equals(table.getObjectName())) {
            return 1;
        }
        int size = parts.size();
        return size <= 3 && table.toList().subList(3 - size, 3).equals(parts) ? size : 0;
    }

    Stream<String> catalog() {
        return parts.size() == 3 ? Stream.of(parts.get(0)) : Stream.empty();
    }

    Stream<String> database() {
        return parts.size() >= 2 ? Stream.of(parts.get(parts.size() - 2)) : Stream.empty();
    }

    @Override
    public String toString() {
        return text;
    }
}
