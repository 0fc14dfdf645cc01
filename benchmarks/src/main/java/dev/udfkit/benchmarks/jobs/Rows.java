package dev.udfkit.benchmarks.jobs;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Which rows of its table a benchmark measures. */
public final class Rows {
    /** Whether the run only has to show that the benchmark works. */
    public static final boolean SMOKE = "1".equals(System.getenv("UDFKIT_SMOKE"));

    private Rows() {}

    /** Accepts the names that contain every argument, as a regular expression. */
    public static Predicate<String> picked(String[] arguments, String whenSmoking) {
        List<String> filters =
                SMOKE && arguments.length == 0 ? List.of(whenSmoking) : List.of(arguments);
        return name ->
                filters.stream()
                        .allMatch(filter -> Pattern.compile(filter).matcher(name + " ").find());
    }
}
