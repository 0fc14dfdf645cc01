package dev.udfkit.processor.internal.report;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How findings are reported. */
public enum Mode {
    /** Errors and warnings as the catalogue lists them. */
    ON,
    /** Warnings are errors, and so is a class that could not be checked. */
    STRICT,
    /** Nothing is checked. */
    OFF;

    /** Reads both options. Two that disagree are an error, since neither may be ignored. */
    public static Mode parse(
            @Nullable String ofPlugin, @Nullable String ofProcessor, Consumer<String> onError) {
        Mode mode = parse(ofPlugin != null ? ofPlugin : ofProcessor, onError);
        if (ofPlugin != null && ofProcessor != null && parse(ofProcessor, onError) != mode) {
            onError.accept(
                    String.format(
                            "-Xplugin:\"udfkit %s\" contradicts -Audfkit.checks=%s. Remove one of them.",
                            ofPlugin, ofProcessor));
        }
        return mode;
    }

    /** Reads an option's value. An unknown one is an error, since a typo must not relax a build. */
    public static Mode parse(@Nullable String value, Consumer<String> onError) {
        if (value == null) {
            return ON;
        }
        for (Mode mode : values()) {
            if (mode.name().equalsIgnoreCase(value.trim())) {
                return mode;
            }
        }
        onError.accept("udfkit has no mode '" + value + "'. Use on, strict or off.");
        return ON;
    }
}
