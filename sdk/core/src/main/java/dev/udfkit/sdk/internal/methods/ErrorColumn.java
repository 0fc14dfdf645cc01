package dev.udfkit.sdk.internal.methods;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.udfkit.sdk.internal.BadRecords;
import dev.udfkit.sdk.internal.UnfitValueException;
import java.util.List;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Builds rows that have the columns of a result, and then one for an error. */
public final class ErrorColumn {
    private final List<String> columns;

    private ErrorColumn(List<String> columns) {
        this.columns = columns;
    }

    public static ErrorColumn after(String... columns) {
        return new ErrorColumn(List.of(columns));
    }

    public Row ofValue(@Nullable Object result) {
        return Row.of(result, null);
    }

    public @Nullable Row ofRow(@Nullable Row result) {
        if (result == null) {
            return null;
        }
        Row row = new Row(columns.size() + 1);
        for (int i = 0; i < columns.size(); i++) {
            row.setField(i, RowFields.get(result, columns, i));
        }
        return row;
    }

    public Row ofError(Exception error) {
        BadRecords.passOnInterruption(error);
        // The name of an sdk class depends on where the jar has relocated it.
        String text = error instanceof UnfitValueException ? error.getMessage() : error.toString();
        Row row = new Row(columns.size() + 1);
        // A parser may quote half a surrogate pair, which Flink would keep in some plans only.
        row.setField(columns.size(), new String(String.valueOf(text).getBytes(UTF_8), UTF_8));
        return row;
    }
}
