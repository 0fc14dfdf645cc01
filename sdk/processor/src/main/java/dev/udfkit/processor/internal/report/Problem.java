package dev.udfkit.processor.internal.report;

import dev.udfkit.processor.internal.model.Location;
import java.util.Locale;
import javax.tools.Diagnostic;

/** One occurrence of a {@link FindingKind}. */
public final class Problem {
    private final FindingKind finding;
    private final Location location;
    private final String fault;
    private final String fix;

    Problem(FindingKind finding, Location location, String fault, String fix) {
        this.finding = finding;
        this.location = location;
        this.fault = fault;
        this.fix = fix;
    }

    public FindingKind finding() {
        return finding;
    }

    public boolean isError() {
        return finding.severity() == Diagnostic.Kind.ERROR;
    }

    Location location() {
        return location;
    }

    /** What is wrong, without the fix. */
    public String fault() {
        return fault;
    }

    String text() {
        return String.format(
                "%s\n%s\nSee docs/findings.md#%s in udfkit.",
                fault, fix, finding.id().toLowerCase(Locale.ROOT));
    }
}
