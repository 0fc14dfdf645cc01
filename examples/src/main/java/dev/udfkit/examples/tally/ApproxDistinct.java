package dev.udfkit.examples.tally;

import dev.udfkit.sdk.SketchAccumulator;
import dev.udfkit.sdk.SketchAggregate;
import org.apache.datasketches.hll.TgtHllType;
import org.apache.datasketches.hll.Union;
import org.jspecify.annotations.Nullable;

/** COUNT(DISTINCT) in at most 4 KB a group, typically within 2%, by Apache DataSketches' HLL. */
public class ApproxDistinct extends SketchAggregate<Union, Long> {
    public void accumulate(SketchAccumulator group, @Nullable String value) {
        if (value != null) {
            // The sketch would skip an empty string.
            sketch(group).update(value + ".");
        }
    }

    /** The default estimate depends on the order of the rows, and so on the plan. */
    @Override
    protected Long compute(Union sketch) {
        return Math.round(sketch.getCompositeEstimate());
    }

    @Override
    protected Union newSketch() {
        return new Union(12);
    }

    @Override
    protected Union union(Union sketch, Union other) {
        sketch.update(other.getResult(TgtHllType.HLL_8));
        return sketch;
    }

    @Override
    protected byte[] toBytes(Union sketch) {
        return sketch.toCompactByteArray();
    }

    @Override
    protected Union fromBytes(byte[] bytes) {
        return Union.heapify(bytes);
    }
}
