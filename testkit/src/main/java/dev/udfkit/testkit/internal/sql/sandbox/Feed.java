package dev.udfkit.testkit.internal.sql.sandbox;

/** Where a session's tables get their rows, as far as a plan depends on it. */
public interface Feed {
    /** For a session that only plans, over tables that only insert. */
    Feed NO_ROWS =
            new Feed() {
                @Override
                public String channelId() {
                    return "";
                }

                @Override
                public boolean retracts(DeclaredTable table) {
                    return false;
                }

                @Override
                public boolean emitsWatermarks(DeclaredTable table) {
                    return false;
                }
            };

    String channelId();

    boolean retracts(DeclaredTable table);

    /** Whether the source itself must be able to emit the table's watermarks. */
    boolean emitsWatermarks(DeclaredTable table);
}
