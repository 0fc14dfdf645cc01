package dev.udfkit.testkit.internal.core.text;

/** Points from a message to the manual. The build checks that each such section exists. */
public final class Manual {
    private Manual() {}

    /** The sentence that ends a message, for a section such as {@code "queries.md#tables"}. */
    public static String see(String section) {
        return "See docs/" + section + " in udfkit.";
    }
}
