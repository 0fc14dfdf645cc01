package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.report.Location;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;

/** The place whose type is being extracted, and how a hint is written there. */
final class Site {
    private final Location location;
    private final Supplier<String> description;
    private final Supplier<String> hintAttribute;

    /** A place that takes a {@code @DataTypeHint} of its own. */
    Site(Location location, String description) {
        this(location, () -> description, () -> "");
    }

    /**
     * A place whose texts are worked out only for a finding. With an attribute, only that attribute
     * of {@code @FunctionHint} can describe it.
     */
    Site(Location location, Supplier<String> description, Supplier<String> hintAttribute) {
        this.location = location;
        this.description = description;
        this.hintAttribute = hintAttribute;
    }

    Location location() {
        return location;
    }

    String description() {
        return description.get();
    }

    /** The sentence that tells how to add a hint with these arguments. */
    String addHint(String arguments) {
        String hint = "@DataTypeHint(" + arguments + ")";
        return hintAttribute.get().isEmpty()
                ? "Add " + hint + "."
                : "Add @FunctionHint(" + hintAttribute.get() + " = " + hint + ") to the class.";
    }

    boolean isArgument() {
        return location.element().getKind() == ElementKind.PARAMETER;
    }
}
