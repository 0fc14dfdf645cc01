package dev.udfkit.sdk.internal.methods;

import dev.udfkit.sdk.internal.UnfitValueException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.BaseStream;
import org.apache.flink.util.ExceptionUtils;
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
            FunctionWithException<T, R, Exception> conversion) {
        try (rows) {
            List<R> converted = new ArrayList<>();
            if (rows != null) {
                // A pipeline pushes its elements faster than an iterator can pull them.
                rows.spliterator().forEachRemaining(adding(converted, conversion));
            }
            return converted;
        }
    }

    public static <T, R> List<R> of(
            @Nullable Iterator<? extends T> rows, FunctionWithException<T, R, Exception> conversion)
            throws Exception {
        AutoCloseable resource = rows instanceof AutoCloseable ? (AutoCloseable) rows : null;
        try (resource) {
            List<R> converted = new ArrayList<>();
            if (rows != null) {
                rows.forEachRemaining(adding(converted, conversion));
            }
            return converted;
        }
    }

    private static <T, R> Consumer<T> adding(
            List<R> converted, FunctionWithException<T, R, Exception> conversion) {
        return row -> {
            try {
                converted.add(conversion.apply(row));
            } catch (Exception e) {
                ExceptionUtils.rethrow(e);
            }
        };
    }

    /** Flink would drop such a row in silence. */
    public static <R> R refuseNull(@Nullable R row) {
        if (row == null) {
            throw new UnfitValueException("one of its rows is null.");
        }
        return row;
    }
}
