package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.report.Location;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/** The place whose type is being extracted, and how a hint is written there. */
final class Site {
    final Location location;
    final String description;
    private final String hintAttribute;

    /** A place that takes a {@code @DataTypeHint} of its own. */
    Site(Element element, String description) {
        this(Location.of(element), description, "");
    }

    /** A place that only the given attribute of {@code @FunctionHint} can describe. */
    Site(Location location, String description, String hintAttribute) {
        this.location = location;
        this.description = description;
        this.hintAttribute = hintAttribute;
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
