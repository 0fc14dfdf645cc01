package dev.udfkit.testkit.internal.page;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;

/** One measure against the size of the group. Both axes are logarithmic, so flat means constant. */
final class Plot {
    // The frame within the template's view box of 300 by 150.
    private static final double LEFT = 50;
    private static final double RIGHT = 280;
    private static final double TOP = 10;
    private static final double BOTTOM = 118;
    private static final int MOST_TICKS = 4;

    final String title;
    final List<Mark> points = new ArrayList<>();
    final List<Mark> ticks = new ArrayList<>();

    /** Takes at least two sizes of group, each with its value. */
    Plot(String title, Unit unit, SortedMap<Integer, Double> byRows) {
        this.title = Printable.of(title);
        int low = (int) Math.floor(log(Collections.min(byRows.values())));
        int decades = Math.max(2, (int) Math.ceil(log(Collections.max(byRows.values()))) - low);
        int step = (decades + MOST_TICKS - 1) / MOST_TICKS;
        double span = step * Math.ceil((double) decades / step);
        for (int decade = 0; decade <= span; decade += step) {
            ticks.add(
                    new Mark(LEFT, y(decade / span), "", unit.format(Math.pow(10, low + decade))));
        }
        double width = log(byRows.lastKey()) - log(byRows.firstKey());
        byRows.forEach(
                (rows, value) ->
                        points.add(
                                new Mark(
                                        LEFT
                                                + (RIGHT - LEFT)
                                                        * (log(rows) - log(byRows.firstKey()))
                                                        / width,
                                        y((log(value) - low) / span),
                                        String.format(Locale.ROOT, "%,d", rows),
                                        unit.format(value))));
    }

    /** What the picture shows, in words. */
    String caption() {
        Mark first = points.get(0);
        Mark last = points.get(points.size() - 1);
        return String.format(
                "%s at %s rows, %s at %s", first.value, first.rows, last.value, last.rows);
    }

    private static double y(double share) {
        return BOTTOM - (BOTTOM - TOP) * share;
    }

    private static double log(double value) {
        return Math.log10(Math.max(1, value));
    }

    enum Unit {
        BYTES("B", "kB", "MB", "GB"),
        NANOSECONDS("ns", "µs", "ms", "s");

        @SuppressWarnings("ImmutableEnumChecker") // List.of makes it so.
        private final List<String> names;

        Unit(String... names) {
            this.names = List.of(names);
        }

        String format(double value) {
            int scale = Math.min(names.size() - 1, (int) (log(value) / 3));
            double scaled = value / Math.pow(1000, scale);
            String number = String.format(Locale.ROOT, scaled < 10 ? "%.1f" : "%.0f", scaled);
            return number.replaceFirst("\\.0$", "") + " " + names.get(scale);
        }
    }

    /** A point, or a line of the grid. */
    static final class Mark {
        final long x;
        final long y;
        final String rows;
        final String value;

        Mark(double x, double y, String rows, String value) {
            this.x = Math.round(x);
            this.y = Math.round(y);
            this.rows = rows;
            this.value = value;
        }
    }
}
