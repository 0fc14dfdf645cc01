package dev.udfkit.sdk.internal.methods;

import java.util.List;
import java.util.Set;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Row} as Flink does, whether it has positions or only names. */
final class RowFields {
    private RowFields() {}

    static boolean match(Row row, List<String> columns) {
        Set<String> names = row.getFieldNames(false);
        return names == null ? row.getArity() == columns.size() : columns.containsAll(names);
    }

    static @Nullable Object get(Row row, List<String> columns, int position) {
        return row.getFieldNames(false) == null
                ? row.getField(position)
                : row.getField(columns.get(position));
    }
}
