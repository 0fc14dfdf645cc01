package dev.udfkit.testkit.internal.laws.upgrade;

import dev.udfkit.testkit.internal.core.value.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The recorded state of one overload. */
final class RecordedState {
    final String arguments;
    final Map<String, String> fields = new LinkedHashMap<>();
    final Map<String, String> rawFields = new LinkedHashMap<>();
    final List<Group> groups = new ArrayList<>();

    RecordedState(String arguments) {
        this.arguments = arguments;
    }

    /** One accumulator, and the results that the recorded version got from it. */
    static final class Group {
        /** The rows behind it, for people. */
        final String rows;

        final Bytes state;

        /** The serialized arguments of its first row, which is retracted and accumulated again. */
        final List<Bytes> firstRow;

        /** By the name of what was done just before, in that order. */
        final Map<String, String> results = new LinkedHashMap<>();

        Group(String rows, Bytes state, List<Bytes> firstRow) {
            this.rows = rows;
            this.state = state;
            this.firstRow = firstRow;
        }
    }
}
