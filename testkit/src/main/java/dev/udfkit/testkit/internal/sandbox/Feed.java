package dev.udfkit.testkit.internal.sandbox;

/** Where a session's tables get their rows, as far as a plan depends on it. */
public interface Feed {
    String channelId();

    boolean retracts(DeclaredTable table);

    /** Whether the source itself must be able to emit the table's watermarks. */
    boolean emitsWatermarks(DeclaredTable table);
}
