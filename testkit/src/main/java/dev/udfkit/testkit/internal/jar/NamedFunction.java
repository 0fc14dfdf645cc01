package dev.udfkit.testkit.internal.jar;

/** A class with {@code @SqlFunction}. */
public final class NamedFunction {
    final String name;
    final String description;
    final String className;

    NamedFunction(String name, String description, String className) {
        this.name = name;
        this.description = description;
        this.className = className;
    }
}
