package dev.udfkit.testkit.internal.core.memory;

/** Where an accumulator lives between two calls. */
public enum Storage {
    /** It stays the Java object that the function made, as in a batch OVER window. */
    OBJECT(false, false),
    /** Converted to internal data and back, with its views inline, as in a local phase. */
    INLINE(false, false),
    /** Also serialized, as when a partial accumulator is shuffled. */
    SHUFFLED(false, true),
    /** Converted, with its views in state that hands out live objects. */
    HEAP(true, false),
    /** Serialized, with its views in state that hands out copies. */
    ROCKSDB(true, true);

    final boolean viewsInState;
    final boolean asBytes;

    Storage(boolean viewsInState, boolean asBytes) {
        this.viewsInState = viewsInState;
        this.asBytes = asBytes;
    }
}
