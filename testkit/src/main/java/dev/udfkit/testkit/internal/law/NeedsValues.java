package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.value.ValueText;
import org.jspecify.annotations.Nullable;

/** Failures for a run in which generated values have not put the function to the test. */
public final class NeedsValues {
    private static final String HOW =
            "Supply values that it works on with withValues(position, ...), withGenerator(position, ...)\nor withConstant(position, value).";

    private NeedsValues() {}

    public static AssertionError refused(
            String function, int accepted, int tried, String lastRefusal) {
        return new Report(
                        function
                                + " took only "
                                + accepted
                                + " of "
                                + Report.count(tried, "generated scenario")
                                + ", too few to check it.")
                .paragraph(
                        lastRefusal.isEmpty()
                                ? ""
                                : "The last one was dropped because " + lastRefusal)
                .paragraph(HOW)
                .toError(null);
    }

    static AssertionError alwaysTheSame(String function, @Nullable Object result) {
        return new Report(
                        function
                                + " gave "
                                + ValueText.of(result)
                                + " for every generated scenario, so the laws have checked nothing.")
                .paragraph(HOW)
                .toError(null);
    }
}
