package dev.udfkit.testkit.internal.core.scenario;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plain values that one argument, or one part of it, can take. */
interface Domain {
    @Nullable Object draw(Draw draw);

    /** A value that careless code might confuse with the given one, or that cancels it. */
    default @Nullable Object near(Object value, Draw draw) {
        return draw(draw);
    }

    /** Values of this domain that are simpler than the given one. Repeating the step must end. */
    default List<?> simpler(Object value) {
        return List.of();
    }

    /** The values at which code for this type tends to go wrong. */
    default List<?> landmarks() {
        return List.of();
    }

    /** Whether a value of the type is one of this domain's. */
    default boolean holds(Object value) {
        return true;
    }

    /** Those of the ladder's values that come before the given one. */
    static List<Object> before(List<?> ladder, Object value) {
        int position = ladder.indexOf(value);
        return new ArrayList<>(position < 0 ? ladder : ladder.subList(0, position));
    }
}
