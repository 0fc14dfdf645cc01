package dev.udfkit.testkit.internal.core.result;

import dev.udfkit.testkit.internal.core.value.ValueText;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One setting for one function. A test calls the method of its name, and the command reads it from
 * a file.
 */
public final class Setting implements Serializable {
    /** Stands for a value that only the user knows. */
    public static final String TO_FILL_IN = "...";

    public final String name;
    public final List<@Nullable Object> arguments;

    public Setting(String name, List<? extends @Nullable Object> arguments) {
        this.name = name;
        this.arguments = Collections.unmodifiableList(new ArrayList<>(arguments));
    }

    public static Setting of(String name, Object... arguments) {
        return new Setting(name, List.of(arguments));
    }

    /** As a line of the command's file. */
    public String inAFile(String function) {
        return "- {function: " + function + ", " + name + ": [" + ValueText.join(arguments) + "]}";
    }

    /** As a call in a test. */
    @Override
    public String toString() {
        return "." + name + "(" + ValueText.join(arguments) + ")";
    }
}
