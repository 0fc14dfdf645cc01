package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.example.Changelog;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * An insert, a delete or an update of one row, or a watermark. {@link UdfAssertions} makes them.
 */
public final class Change {
    private final Consumer<Changelog> rows;

    private Change(Consumer<Changelog> rows) {
        this.rows = rows;
    }

    static Change of(RowKind kind, List<@Nullable Object> values) {
        return new Change(changelog -> changelog.add(kind, values));
    }

    static Change watermark(Object time) {
        return new Change(changelog -> changelog.addWatermark(time));
    }

    static Changelog changelog(List<Change> changes) {
        Changelog changelog = new Changelog();
        changes.forEach(change -> change.rows.accept(changelog));
        return changelog;
    }

    /** The first half of an update: the row as it was. */
    public static final class Update {
        private final List<@Nullable Object> before;

        Update(List<@Nullable Object> before) {
            this.before = before;
        }

        /** Completes the update with the new value. */
        public Change to(@Nullable Object value) {
            return toRow(Values.of(value));
        }

        /** Completes the update with the new values. */
        public Change to(
                @Nullable Object first,
                @Nullable Object second,
                @Nullable Object @Nullable ... more) {
            return toRow(Values.of(first, second, more));
        }

        private Change toRow(List<@Nullable Object> after) {
            return new Change(
                    changelog -> {
                        changelog.add(RowKind.UPDATE_BEFORE, before);
                        changelog.add(RowKind.UPDATE_AFTER, after);
                    });
        }
    }
}
