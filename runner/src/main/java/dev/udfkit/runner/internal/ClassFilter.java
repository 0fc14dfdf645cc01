package dev.udfkit.runner.internal;

import java.io.Serializable;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** An option that lists classes, by full or simple name, and packages. */
final class ClassFilter implements Serializable {
    private final String option;
    private final List<String> names;

    ClassFilter(String option, String text) {
        this.option = option;
        names = List.of(StringUtils.split(text.replace('$', '.'), ", \t\r\n"));
    }

    boolean isEmpty() {
        return names.isEmpty();
    }

    boolean has(String className) {
        return names.stream().anyMatch(name -> means(name, className));
    }

    /** A misspelt name must not pass for a choice. */
    void requireAllAmong(List<String> found) {
        for (String name : names) {
            if (found.stream().noneMatch(function -> means(name, function))) {
                throw new Refusal(
                        String.format(
                                "%s names '%s', which is no function here and holds none. There are: %s",
                                option,
                                name,
                                StringUtils.abbreviate(String.join(", ", found), 600)));
            }
        }
    }

    private static boolean means(String name, String className) {
        String dotted = className.replace('$', '.');
        return ("." + dotted).endsWith("." + name) || dotted.startsWith(name + ".");
    }
}
