package dev.udfkit.testkit;

/** The Flink that the tests run on. */
final class FlinkVersion {
    private FlinkVersion() {}

    static boolean isOne() {
        return System.getProperty("flink.version").startsWith("1.");
    }
}
