package dev.udfkit.sdk.ordered;

import dev.udfkit.sdk.internal.Retention;
import dev.udfkit.sdk.internal.tree.Group;
import org.apache.flink.table.api.dataview.MapView;
import org.jspecify.annotations.Nullable;

/**
 * The state of an ordered aggregate. It is public for Flink's generated code alone.
 *
 * <p>Savepoints hold the name of this class, and the names and types of its fields. Flink restores
 * no other, so none of them can change.
 */
public final class OrderedAccumulator {
    /** The root page of the group's values. */
    public byte @Nullable [] values;

    /** The root page of the retractions that found no value. */
    public byte @Nullable [] debts;

    /** What is known about {@link #pages} without reading them. */
    public byte @Nullable [] summary;

    /** Every page but the roots, by id. */
    public MapView<Long, byte[]> pages;

    // Flink builds an accumulator for each row or bundle, and asks it for the result before and
    // after the change. Those calls share the pages that any of them has read.
    private transient @Nullable Group group;

    /** For Flink, which picks the constructor that takes every field. */
    public OrderedAccumulator(
            byte @Nullable [] values,
            byte @Nullable [] debts,
            byte @Nullable [] summary,
            MapView<Long, byte[]> pages) {
        this.values = values;
        this.debts = debts;
        this.summary = summary;
        this.pages = pages;
    }

    static OrderedAccumulator empty() {
        return new OrderedAccumulator(null, null, null, new MapView<>());
    }

    Group group(Retention retention) {
        if (group == null) {
            group = new Group(this, retention, 0);
        }
        return group;
    }
}
