package dev.udfkit.benchmarks.jobs;

/** Where a job keeps its state. */
public enum Backend {
    HEAP("hashmap", "heap"),
    ROCKSDB("rocksdb", "RocksDB");

    public final String type;
    public final String label;

    Backend(String type, String label) {
        this.type = type;
        this.label = label;
    }
}
