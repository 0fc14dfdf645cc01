package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Location;
import javax.lang.model.element.ElementKind;

/** The place whose type is being extracted, and how a hint is written there. */
final class TypeUse {

    private final Location location;
    private final String description;

    /** The attribute of {@code @FunctionHint} that alone can describe the place, or "". */
    private final String hintAttribute;

    private final boolean inContainer;

    /** A place that takes a {@code @DataTypeHint} of its own. */
    TypeUse(Location location, String description) {
        this(location, description, "");
    }

    TypeUse(Location location, String description, String hintAttribute) {
        this(location, description, hintAttribute, false);
    }

    private TypeUse(
            Location location, String description, String hintAttribute, boolean inContainer) {
        this.inContainer = inContainer;
        this.location = location;
        this.description = description;
        this.hintAttribute = hintAttribute;
    }

    /** The same place, for a part of its type. A hint there describes the whole. */
    TypeUse inContainer() {
        return new TypeUse(location, description, hintAttribute, true);
    }

    String addDecimalHint() {
        return addHint(
                inContainer
                        ? "defaultDecimalPrecision = 38, defaultDecimalScale = 10"
                        : "\"DECIMAL(38, 10)\"");
    }

    Location location() {
        return location;
    }

    String description() {
        return description;
    }

    /** The sentence that tells how to add a hint with these arguments. */
    String addHint(String arguments) {
        String hint = "@DataTypeHint(" + arguments + ")";
        return hintAttribute.isEmpty()
                ? "Add " + hint + "."
                : "Add @FunctionHint(" + hintAttribute + " = " + hint + ") to the class.";
    }

    boolean isArgument() {
        return location.element().getKind() == ElementKind.PARAMETER;
    }
}
