package dev.udfkit.benchmarks.ordered;

enum Backend {
    HEAP("hashmap", "heap"),
    ROCKSDB("rocksdb", "RocksDB");

    final String type;
    final String label;

    Backend(String type, String label) {
        this.type = type;
        this.label = label;
    }
}
