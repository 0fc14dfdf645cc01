package dev.udfkit.testkit.internal.page;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.text.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The differences from a released version, a line each. The page, the terminal and the summary open
 * with them.
 */
public final class ReleaseNote {
    public final String heading;

    /** Worst first, and then what could not be compared. */
    public final List<Line> lines = new ArrayList<>();

    /** One difference. */
    public static final class Line {
        public final String label;
        public final String text;
        final Grade rank;
        final String id;

        Line(PageEntry entry, Remark remark) {
            this.rank = remark.rank;
            this.label =
                    remark.name.equals(Finding.NOT_COMPARED)
                            ? "not compared"
                            : remark.grade == Grade.KNOWN ? "accepted" : remark.rank.toString();
            this.text = remark.headline;
            this.id = entry.id();
        }
    }

    ReleaseNote(String released, List<PageEntry> entries) {
        entries.forEach(
                entry ->
                        entry.remarks().stream()
                                .filter(
                                        remark ->
                                                Finding.ASPECTS_OF_A_RELEASE.contains(remark.name))
                                .forEach(remark -> lines.add(new Line(entry, remark))));
        lines.sort(Comparator.comparing(line -> line.rank));
        long differences =
                lines.stream().filter(line -> line.rank.compareTo(Grade.CHANGED) <= 0).count();
        heading =
                (differences == 0 ? "No difference" : Report.count(differences, "difference"))
                        + " from "
                        + Printable.of(released);
    }
}
