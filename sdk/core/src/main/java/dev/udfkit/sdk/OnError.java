package dev.udfkit.sdk;

/**
 * What a bad record does to the job. A record is bad if a {@link SqlFunction} method throws an
 * exception for it, or gives a value that does not fit its column.
 */
public enum OnError {
    /** Fails the job, without quoting the record or the exception's message. */
    FAIL,

    /** Gives NULL or no row, and counts the record in the metric {@code numBadRecordsSkipped}. */
    SKIP,

    /**
     * Gives a row whose last column, {@code error}, has the exception's class and message, and
     * whose other columns are NULL. For a good record, {@code error} is NULL. A result that is no
     * row stands before it in the column {@code output}.
     */
    COLUMN
}
