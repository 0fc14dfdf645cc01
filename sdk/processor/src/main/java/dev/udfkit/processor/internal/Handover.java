package dev.udfkit.processor.internal;

import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * How the annotation processor learns that a compilation is being checked already, and passes its
 * option on. Gradle loads the processor in a class loader of its own, so that the two share no
 * static field. They do share the system properties, where a compilation has one while it runs.
 */
final class Handover {
    private static final String NO_OPTION = "";

    private final String property;

    Handover(Elements compilation) {
        property = "udfkit.compilation." + System.identityHashCode(compilation);
    }

    void open() {
        System.setProperty(property, NO_OPTION);
    }

    boolean isOpen() {
        return System.getProperty(property) != null;
    }

    void pass(String option) {
        System.setProperty(property, option);
    }

    @Nullable String option() {
        String option = System.getProperty(property, NO_OPTION);
        return option.equals(NO_OPTION) ? null : option;
    }

    void close() {
        System.clearProperty(property);
    }
}
