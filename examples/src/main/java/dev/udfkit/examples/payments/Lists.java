package dev.udfkit.examples.payments;

import dev.udfkit.sdk.SqlFunction;
import java.util.List;

/** A generic method, which takes an ARRAY of any type and gives one of the same. */
public final class Lists {
    private Lists() {}

    /** The last elements of an array, or all if it has fewer. */
    @SqlFunction
    public static <T> List<T> takeLast(List<T> elements, int count) {
        int kept = Math.max(0, Math.min(count, elements.size()));
        return elements.subList(elements.size() - kept, elements.size());
    }
}
