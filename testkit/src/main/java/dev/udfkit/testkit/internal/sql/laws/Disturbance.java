package dev.udfkit.testkit.internal.sql.laws;

/** A way of running a job that must not change its final tables. */
enum Disturbance {
    RERUN(
            "Rerun",
            "when it is simply run again",
            "A function keeps something in a static field, or reads the clock or draws random values without returning false from isDeterministic()."),
    CHECKPOINT(
            "Checkpoint",
            "with a checkpoint after each step",
            "At a checkpoint Flink flushes what it has aggregated so far, and later merges the parts. Check merge with assertThatAggregate(...).obeysLaws()."),
    CRASH(
            "Crash",
            "after a crash and restore",
            "A function keeps something outside Flink's state, such as in a field, and a restore loses it."),
    ROCKSDB(
            "RocksDB",
            "on RocksDB",
            "RocksDB hands out copies, in the order of their bytes. A function may change a value from a view without putting it back, or depend on a view's order."),
    RESCALE(
            "Rescale",
            "at parallelism 2, rescaled to 3",
            "Each subtask has its own instance of a function and a share of the keys. A function may keep something in a field, or depend on its subtask."),
    MINI_BATCH(
            "MiniBatch",
            "in mini-batches",
            "Flink then aggregates each bundle in a fresh accumulator and merges it. Check merge and retract with assertThatAggregate(...).obeysLaws().");

    final String tag;
    final String circumstance;
    final String likelyCause;

    Disturbance(String tag, String circumstance, String likelyCause) {
        this.tag = tag;
        this.circumstance = circumstance;
        this.likelyCause = likelyCause;
    }
}
