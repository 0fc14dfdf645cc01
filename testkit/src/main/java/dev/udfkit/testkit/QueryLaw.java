package dev.udfkit.testkit;

/**
 * The ways in which {@link QueryAssert#obeysLaws()} runs a job again. It must end with the same
 * tables.
 */
public enum QueryLaw {
    /** A second time. */
    RERUN,

    /** With a checkpoint after each step. */
    CHECKPOINT,

    /** With a crash and restore after each step. */
    CRASH,

    /** On RocksDB. */
    ROCKSDB,

    /** At parallelism 2, then from a savepoint at 3. */
    RESCALE,

    /** In bundles of 2 and of 3. */
    MINI_BATCH;

    /** The name that reports use. */
    @Override
    public String toString() {
        return this == ROCKSDB ? "RocksDB" : ConstantNames.of(this);
    }
}
