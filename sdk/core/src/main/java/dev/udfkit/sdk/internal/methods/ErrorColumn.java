package dev.udfkit.sdk.internal.methods;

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
        Row row = new Row(columns.size() + 1);
        // The name of an sdk class depends on where the jar has relocated it.
        row.setField(
                columns.size(),
                error instanceof UnfitValueException ? error.getMessage() : error.toString());
        return row;
    }
}
