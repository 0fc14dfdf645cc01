package dev.udfkit.testkit.internal.cluster;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks and orders the fields of rows. */
public final class Projection implements Serializable {
    static final Projection NONE = new Projection(null);

    private final int @Nullable [] positions;

    private Projection(int @Nullable [] positions) {
        this.positions = positions;
    }

    /** From rows with the fields {@code from}. A field that they lack becomes NULL. */
    public static Projection between(List<String> from, List<String> to) {
        return from.equals(to)
                ? NONE
                : new Projection(to.stream().mapToInt(from::indexOf).toArray());
    }

    public Struct of(Struct row) {
        if (positions == null) {
            return row;
        }
        List<@Nullable Object> fields = new ArrayList<>(positions.length);
        for (int position : positions) {
            fields.add(position < 0 ? null : row.get(position));
        }
        return new Struct(fields);
    }
}
