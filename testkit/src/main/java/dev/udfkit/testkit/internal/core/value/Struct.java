package dev.udfkit.testkit.internal.core.value;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plain value of ROW and of structured types, and the arguments of one call. */
public final class Struct {
    private final List<@Nullable Object> fields;
    private int hash;

    public Struct(List<? extends @Nullable Object> fields) {
        this.fields = Collections.unmodifiableList(new ArrayList<>(fields));
    }

    public List<@Nullable Object> fields() {
        return fields;
    }

    public @Nullable Object get(int position) {
        return fields.get(position);
    }

    public int size() {
        return fields.size();
    }

    public Struct with(int position, @Nullable Object value) {
        List<@Nullable Object> changed = new ArrayList<>(fields);
        changed.set(position, value);
        return new Struct(changed);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Struct && fields.equals(((Struct) other).fields);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = fields.hashCode();
        }
        return hash;
    }

    @Override
    public String toString() {
        return "(" + ValueText.join(fields) + ")";
    }
}
