package dev.udfkit.testkit;

/**
 * A way in which Flink runs a function. {@link FunctionAssert#onCluster} runs all that apply, or
 * those it is given. Plans that take no deletes get the rows that survive them.
 */
public enum Plan {
    /** Streaming GROUP BY on inserts. For a table aggregate, {@code flatAggregate}. */
    GROUP_BY,
    /** Streaming GROUP BY on deletes and updates. Needs {@code retract}. */
    GROUP_BY_UPDATING,
    /** Streaming GROUP BY at parallelism 2. */
    GROUP_BY_PARALLEL,
    /** Mini-batches in one phase. */
    MINI_BATCH,
    /** Local and global aggregation with bundles of one row. Needs {@code merge}. */
    TWO_PHASE_1,
    /** Local and global aggregation with bundles of two rows. Needs {@code merge}. */
    TWO_PHASE_2,
    /**
     * Local and global aggregation with bundles of four rows, at parallelism 2. Needs {@code
     * merge}.
     */
    TWO_PHASE_PARALLEL,
    /** The function over DISTINCT rows. */
    DISTINCT,
    /** The function under a FILTER, which leaves accumulators empty. */
    FILTER,
    /** The TUMBLE table function, or DataStream's tumbling window. */
    TUMBLE,
    /** The HOP table function, or DataStream's sliding window. In SQL it needs {@code merge}. */
    HOP,
    /** The CUMULATE table function. Needs {@code merge}. */
    CUMULATE,
    /**
     * The SESSION table function or DataStream's session window, bridged by a row. Needs {@code
     * merge}.
     */
    SESSION,
    /** The TUMBLE group window. */
    LEGACY_TUMBLE,
    /** The HOP group window. Needs {@code merge}. */
    LEGACY_HOP,
    /** The SESSION group window, bridged by a row. Needs {@code merge}. */
    LEGACY_SESSION,
    /** OVER the last two rows, on event time. Needs {@code retract}. */
    OVER_ROWS,
    /** OVER all rows so far, on event time. */
    OVER_ROWS_UNBOUNDED,
    /** OVER the last seconds, on event time. Needs {@code retract}. */
    OVER_RANGE,
    /** OVER all rows up to the current one's time. */
    OVER_RANGE_UNBOUNDED,
    /** OVER the last two rows, on processing time. Needs {@code retract}. */
    OVER_PROCTIME,
    /** OVER all rows so far, on processing time. */
    OVER_PROCTIME_UNBOUNDED,
    /** Batch GROUP BY in one phase. */
    BATCH,
    /** Batch GROUP BY in two phases, over two splits. Needs {@code merge}. */
    BATCH_TWO_PHASE,
    /** Batch OVER, which does not convert the accumulator between rows. */
    BATCH_OVER,
    /** The Table API's {@code aggregate}. */
    TABLE_API,
    /** Streaming GROUP BY on RocksDB. */
    ROCKSDB,
    /** Local and global aggregation on RocksDB. Needs {@code merge}. */
    ROCKSDB_TWO_PHASE,
    /** The HOP table function on RocksDB. Needs {@code merge}. */
    ROCKSDB_HOP,
    /** Object reuse, behind a source that overwrites its byte arrays. */
    OBJECT_REUSE,
    /** A crash after a checkpoint, halfway through the rows. */
    CRASH,
    /** The same crash on RocksDB. */
    ROCKSDB_CRASH,
    /** A stop with a savepoint halfway through the rows, and a restore at another parallelism. */
    SAVEPOINT,
    /** A scalar function on columns. */
    COLUMNS,
    /** A scalar function on literals, which Flink may compute while it plans. */
    LITERALS,
    /**
     * A scalar function that gives a timestamp, in a watermark that is pushed into the source, as
     * with Kafka. There it gets no job parameters, and is never closed.
     */
    WATERMARK,
    /** A table function under CROSS JOIN LATERAL. */
    CROSS_JOIN,
    /** A table function under LEFT JOIN LATERAL ... ON TRUE. */
    LEFT_JOIN,
    /**
     * A process table function on the heap. It also runs in {@link #ROCKSDB} and {@link #CRASH}.
     */
    PROCESS
}
