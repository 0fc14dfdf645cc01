package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.Location;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One SQL argument of a signature. */
public final class Argument {
    static final Set<String> SCALAR = Set.of("SCALAR");

    private final Location location;
    private final @Nullable SqlType type;
    private final @Nullable String javaClass;
    private final @Nullable Annotation hint;

    private Argument(
            Location location,
            @Nullable SqlType type,
            @Nullable String javaClass,
            @Nullable Annotation hint) {
        this.location = location;
        this.type = type;
        this.javaClass = javaClass;
        this.hint = hint;
    }

    static Argument typed(Location location, SqlType type, @Nullable Annotation argumentHint) {
        return new Argument(location, type, type.javaClass(), argumentHint);
    }

    /** An argument of any type, or a table of any columns, received as the given class. */
    static Argument untyped(
            Location location, String javaClass, @Nullable Annotation argumentHint) {
        return new Argument(location, null, javaClass, argumentHint);
    }

    static Set<String> traitsOf(@Nullable Annotation argumentHint) {
        List<String> written = argumentHint == null ? null : argumentHint.constants("value");
        if (written == null) {
            return SCALAR;
        }
        Set<String> traits = new TreeSet<>();
        for (String trait : written) {
            // Flink 2.0 had other names for the two kinds of table.
            traits.add(
                    trait.replace("TABLE_AS_ROW", "ROW_SEMANTIC_TABLE")
                            .replace("TABLE_AS_SET", "SET_SEMANTIC_TABLE"));
        }
        return traits;
    }

    static boolean isTable(Set<String> traits) {
        return traits.contains("ROW_SEMANTIC_TABLE") || traits.contains("SET_SEMANTIC_TABLE");
    }

    public Location location() {
        return location;
    }

    /** The type, or null if the argument takes any. */
    public @Nullable SqlType type() {
        return type;
    }

    /** The class that Flink passes, or null if that is not known. */
    public @Nullable String javaClass() {
        return javaClass;
    }

    /** The name that a hint gives it. Names of parameters depend on compiler flags. */
    public @Nullable String name() {
        return hint == null ? null : hint.string("name");
    }

    public boolean isOptional() {
        return hint != null && hint.isTrue("isOptional");
    }

    /** The names of its {@code ArgumentTrait} constants. */
    public Set<String> traits() {
        return traitsOf(hint);
    }

    public boolean isTable() {
        return hint != null && isTable(traits());
    }
}
