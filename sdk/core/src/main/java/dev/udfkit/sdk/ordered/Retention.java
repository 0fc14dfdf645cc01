package dev.udfkit.sdk.ordered;

import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.util.FlinkRuntimeException;

/** How long Flink keeps the entries of a view. It does not tell a function, but classes show it. */
enum Retention {
    FOREVER,
    TTL,
    /** Not Flink's state, or behind a wrapper such as latency tracking. */
    UNKNOWN;

    static Retention of(MapView<?, ?> view) {
        if (!view.getClass().getName().contains(".StateMapView")) {
            return UNKNOWN;
        }
        String iterator;
        try {
            iterator = view.iterator().getClass().getName();
        } catch (Exception e) {
            throw new FlinkRuntimeException("Cannot read ordered state.", e);
        }
        if (iterator.contains(".TtlMapState")) {
            return TTL;
        }
        return iterator.startsWith("java.util.") || iterator.contains(".RocksDBMapState")
                ? FOREVER
                : UNKNOWN;
    }
}
