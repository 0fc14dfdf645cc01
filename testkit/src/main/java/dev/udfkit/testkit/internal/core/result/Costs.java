package dev.udfkit.testkit.internal.core.result;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** What the profiler has measured for one overload. */
public final class Costs implements Serializable {
    public final String function;
    public final List<String> kryoFields;

    /** By the size of the group, smallest first. */
    public final List<RowCost> points = new ArrayList<>();

    /** Why there is no point for the larger groups, or else empty. */
    public String whyIncomplete = "";

    public Costs(String function, List<String> kryoFields) {
        this.function = function;
        this.kryoFields = kryoFields;
    }
}
