package dev.udfkit.testkit.internal.cluster.plan;

import java.util.List;
import java.util.stream.IntStream;

/** The kinds of window, each with the times at which rows make it merge. */
enum Window {
    /**
     * A watermark between the first two parts flushes the local phase, so the global one merges.
     */
    TUMBLE("INTERVAL '10' SECOND") {
        @Override
        int second(int third, int cut) {
            return third == 2 && cut % 2 == 1 ? 21 : 11 + third;
        }

        @Override
        IntStream ends(int second, List<Integer> all) {
            return IntStream.of(sliceEnd(second));
        }
    },
    HOP("INTERVAL '10' SECOND, INTERVAL '30' SECOND") {
        @Override
        IntStream ends(int second, List<Integer> all) {
            return IntStream.range(0, SIZE / SLICE).map(later -> sliceEnd(second) + later * SLICE);
        }
    },
    CUMULATE("INTERVAL '10' SECOND, INTERVAL '30' SECOND") {
        @Override
        IntStream ends(int second, List<Integer> all) {
            return IntStream.iterate(sliceEnd(second), end -> end <= SIZE, end -> end + SLICE);
        }
    },
    /** The first two parts open a session each, and the third bridges them. */
    SESSION("INTERVAL '5' SECOND") {
        @Override
        int second(int third, int cut) {
            return List.of(1, 9, 5).get(third);
        }

        @Override
        IntStream ends(int second, List<Integer> all) {
            return IntStream.of((all.contains(5) ? 9 : second) + GAP);
        }
    };

    static final int SLICE = 10;
    static final int SIZE = 30;
    static final int GAP = 5;

    final String intervals;

    Window(String intervals) {
        this.intervals = intervals;
    }

    /** When a row of the given third of a group occurs. */
    int second(int third, int cut) {
        return 1 + third * SLICE;
    }

    /** The ends of the windows that hold a row, given the seconds of all rows of its group. */
    abstract IntStream ends(int second, List<Integer> all);

    static int sliceEnd(int second) {
        return (second / SLICE + 1) * SLICE;
    }
}
