package dev.udfkit.testkit.internal.page;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;

/** The lines of one source file that never ran, among their neighbours if the file is at hand. */
final class Listing {
    private static final int CONTEXT = 2;
    private static final int MOST_LINES = 200;

    final String file;
    final SortedSet<Integer> unrun;
    final List<Line> lines = new ArrayList<>();

    Listing(String file, Collection<Integer> unrun, SourceFiles sources) {
        this.file = Printable.of(file);
        this.unrun = new TreeSet<>(unrun);
        List<String> source = sources.linesOf(file);
        int shown = 0;
        for (int number = 1; number <= source.size() && lines.size() < MOST_LINES; number++) {
            if (!this.unrun.subSet(number - CONTEXT, number + CONTEXT + 1).isEmpty()) {
                boolean afterGap = shown > 0 && shown < number - 1;
                lines.add(
                        new Line(
                                number,
                                source.get(number - 1),
                                this.unrun.contains(number),
                                afterGap));
                shown = number;
            }
        }
    }

    /** As in "line 3" and "lines 3, 7–9". */
    String numbers() {
        StringJoiner text = new StringJoiner(", ", unrun.size() == 1 ? "line " : "lines ", "");
        for (int first : unrun) {
            if (!unrun.contains(first - 1)) {
                int last = first;
                while (unrun.contains(last + 1)) {
                    last++;
                }
                text.add(first + (last == first ? "" : "–" + last));
            }
        }
        return text.toString();
    }

    static final class Line {
        final int number;
        final String text;
        final boolean neverRan;
        final boolean afterGap;

        Line(int number, String text, boolean neverRan, boolean afterGap) {
            this.number = number;
            this.text = Printable.of(text);
            this.neverRan = neverRan;
            this.afterGap = afterGap;
        }
    }
}
