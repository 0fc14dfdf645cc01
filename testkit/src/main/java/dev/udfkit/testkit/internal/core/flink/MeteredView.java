package dev.udfkit.testkit.internal.core.flink;

import org.apache.flink.table.api.dataview.DataView;

/** The state behind one data view, which tells a {@link StateMeter} what RocksDB would do. */
interface MeteredView {
    DataView view();

    /** The bytes of its contents in a checkpoint of the heap backend, or 0 if it is empty. */
    long size();
}
