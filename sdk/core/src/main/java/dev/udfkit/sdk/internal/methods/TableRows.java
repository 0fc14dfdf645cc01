package dev.udfkit.sdk.internal.methods;

import dev.udfkit.sdk.internal.UnfitValueException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.BaseStream;
import org.apache.flink.util.function.FunctionWithException;
import org.jspecify.annotations.Nullable;

/**
 * Reads all rows of a record before any is emitted. So a record that fails halfway gives none, and
 * an error further down the job is never taken for a bad record.
 */
public final class TableRows {
    private TableRows() {}

    public static <T, R> List<R> of(
            @Nullable BaseStream<? extends T, ?> rows,
            FunctionWithException<T, R, Exception> conversion)
            throws Exception {
        try (rows) {
            return rows == null ? List.of() : of(rows.iterator(), conversion);
        }
    }

    public static <T, R> List<R> of(
            @Nullable Iterator<? extends T> rows, FunctionWithException<T, R, Exception> conversion)
            throws Exception {
        List<R> converted = new ArrayList<>();
        while (rows != null && rows.hasNext()) {
            converted.add(conversion.apply(rows.next()));
        }
        return converted;
    }

    /** Flink would drop such a row in silence. */
    public static <R> R refuseNull(@Nullable R row) {
        if (row == null) {
            throw new UnfitValueException("one of its rows is null.");
        }
        return row;
    }
}
