package com.acme.tallies;

import dev.udfkit.sdk.SketchAccumulator;
import dev.udfkit.sdk.SketchAggregate;
import java.util.BitSet;

/** A sketch. */
public class Seen extends SketchAggregate<BitSet, Long> {
    public void accumulate(SketchAccumulator group, Long value) {
        sketch(group).set(value.intValue());
    }

    @Override
    protected BitSet newSketch() {
        return new BitSet();
    }

    @Override
    protected byte[] toBytes(BitSet sketch) {
        return sketch.toByteArray();
    }

    @Override
    protected BitSet fromBytes(byte[] bytes) {
        return BitSet.valueOf(bytes);
    }

    @Override
    protected BitSet union(BitSet sketch, BitSet other) {
        sketch.or(other);
        return sketch;
    }

    @Override
    protected Long compute(BitSet sketch) {
        return (long) sketch.cardinality();
    }
}
