package dev.udfkit.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects values given as arguments, so that neither a null nor an array is mistaken for varargs.
 */
final class Values {
    private Values() {}

    static List<@Nullable Object> of(@Nullable Object only) {
        return Collections.singletonList(only);
    }

    static List<@Nullable Object> of(
            @Nullable Object first, @Nullable Object second, @Nullable Object @Nullable [] more) {
        List<@Nullable Object> values = of(second, more);
        values.add(0, first);
        return values;
    }

    static List<@Nullable Object> of(@Nullable Object first, @Nullable Object @Nullable [] more) {
        List<@Nullable Object> values = new ArrayList<>(of(first));
        // Java packs varargs into an Object[]. Anything else was written as one value.
        if (more == null || more.getClass() != Object[].class) {
            values.add(more);
        } else {
            values.addAll(Arrays.asList(more));
        }
        return values;
    }
}
