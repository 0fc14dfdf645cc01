package dev.udfkit.sdk.internal;

import java.util.Arrays;
import java.util.Map;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * Whether the state behind one operator's views can expire. Flink does not tell a function, so this
 * tries the state out, once.
 *
 * <p>Plain state hands out its own entries, and a write to one of them reaches the state. State
 * with a TTL holds a time beside each value and hands out copies, whatever is wrapped around it.
 * Only a write that arrives counts as proof: all other state is taken to expire, which loses no
 * value.
 */
public final class Retention {
    /** No page has this id, and its entry is gone again before the row ends. */
    private static final Long TRIAL = 0L;

    private @Nullable Boolean canExpire;

    public boolean canExpire(MapView<Long, byte[]> view) {
        if (canExpire == null) {
            try {
                canExpire = !handsOutOwnEntries(view);
            } catch (Exception e) {
                throw new FlinkRuntimeException("Cannot write ordered state.", e);
            }
        }
        return canExpire;
    }

    private static boolean handsOutOwnEntries(MapView<Long, byte[]> view) throws Exception {
        byte[] written = {1};
        view.put(TRIAL, new byte[] {0});
        try {
            for (Map.Entry<Long, byte[]> entry : view.entries()) {
                if (entry.getKey().equals(TRIAL)) {
                    entry.setValue(written);
                    break;
                }
            }
            return Arrays.equals(view.get(TRIAL), written);
        } catch (UnsupportedOperationException readOnlyEntries) {
            return false;
        } finally {
            view.remove(TRIAL);
        }
    }
}
