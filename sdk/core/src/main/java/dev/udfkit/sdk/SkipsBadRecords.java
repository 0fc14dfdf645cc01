package dev.udfkit.sdk;

/**
 * Marks a {@link ParsingScalar} or {@link ParsingTable} that goes on after a record it cannot
 * parse, with NULL or no row. Each skip is counted in the operator's metric {@code
 * function.<class>.numBadRecordsSkipped}, and the cause of the 1st, 10th, 100th and so on is
 * logged.
 */
public interface SkipsBadRecords {}
