package dev.udfkit.sdk.tally;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What {@code canRestore} says of a change to a function's tallies. {@link SavepointTest} has
 * Flink's side.
 */
class UpgradeTest {
    @TempDir Path directory;

    /** Declares what a text such as "count:rows sum:total" names, and reads only 'total'. */
    public static class Changing extends TallyAggregate<Long> {
        private final ArrayList<Tally> tallies = new ArrayList<>();

        public Changing(String declarations) {
            for (String declaration : declarations.split(" ", -1)) {
                String name = declaration.substring(declaration.indexOf(':') + 1);
                tallies.add(
                        switch (declaration.substring(0, declaration.indexOf(':'))) {
                            case "count" -> declare().count(name);
                            case "sum" -> declare().longSum(name);
                            case "longs" -> declare().ordered(name, Long.class);
                            case "strings" -> declare().ordered(name, String.class);
                            default -> throw new IllegalArgumentException(declaration);
                        });
            }
        }

        public void accumulate(Tallies group, @Nullable Integer value) {
            for (Tally tally : tallies) {
                if (tally instanceof LongSum sum && value != null) {
                    sum.add(group, value);
                } else if (tally instanceof Count count) {
                    count.add(group);
                }
            }
        }

        @Override
        protected Long getValue(Tallies group) {
            return tallies.stream()
                    .filter(tally -> tally.entry.name.equals("total"))
                    .mapToLong(tally -> tally instanceof LongSum sum ? sum.get(group) : 0)
                    .sum();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "count:rows sum:total, sum:total count:rows",
        "count:rows sum:total, sum:total",
        "count:a longs:b sum:total longs:z, longs:z sum:total longs:b"
    })
    void reorderingAndRemovingRestore(String before, String after) {
        assertThatAggregate(() -> new Changing(after)).canRestore(recorded(before));
    }

    @ParameterizedTest
    @CsvSource({
        "sum:total, count:rows sum:total, the tally 'rows' is new",
        "sum:total, sum:renamed, the tally 'renamed' is new",
        "count:rows sum:total, sum:rows sum:total, the tally 'rows' was count",
        "longs:v sum:total, strings:v sum:total, the tally 'v' was ordered of Long",
        "longs:v sum:total, longs:v longs:w sum:total, the tally 'w' is new",
        "longs:v longs:w sum:total, longs:w sum:total, the tally 'v' is gone",
        "sum:total, longs:v sum:total, accumulator.pages is new",
        "longs:v sum:total, sum:total, accumulator.pages is gone"
    })
    void otherChangesFailByName(String before, String after, String message) {
        Path file = recorded(before);

        assertThatThrownBy(() -> assertThatAggregate(() -> new Changing(after)).canRestore(file))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(message);
    }

    /** Stores each step as its number. */
    public static class Funnel extends TallyAggregate<Integer> {
        private final ArrayList<String> steps =
                new ArrayList<>(List.of("created", "authorized", "captured", "settled"));
        private final OrderedPairs<Instant, Integer> events =
                declare().orderedPairs("events", Instant.class, Integer.class);

        public Funnel(boolean withAChallenge) {
            if (withAChallenge) {
                steps.add(2, "challenged");
            }
        }

        public void accumulate(Tallies group, @Nullable Instant time, @Nullable String step) {
            if (step != null && steps.contains(step)) {
                events.add(group, time, steps.indexOf(step));
            }
        }

        @Override
        protected Integer getValue(Tallies group) {
            return events.get(group)
                    .ascending()
                    .map(Map.Entry::getValue)
                    .reduce(0, (reached, step) -> step.equals(reached) ? reached + 1 : reached);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void renumberingALaterStepFails(int seed) {
        Path file = directory.resolve("Funnel.state");
        System.setProperty("udfkit.record", "true");
        System.setProperty("udfkit.seed", String.valueOf(seed));
        try {
            assertThatAggregate(() -> new Funnel(false)).canRestore(file);
        } finally {
            System.clearProperty("udfkit.record");
            System.clearProperty("udfkit.seed");
        }
        assertThatThrownBy(() -> assertThatAggregate(() -> new Funnel(true)).canRestore(file))
                .hasMessageContaining("Flink would not notice");
    }

    @Test
    void aLaterFormatIsRefused() {
        Changing function = new Changing("sum:total");
        TallyAccumulator group = function.createAccumulator();
        byte[] later = group.getCells().clone();
        later[0] = 2;
        group.setCells(later);

        assertThatThrownBy(() -> function.getValue(group)).hasMessageContaining("format version 2");
    }

    private Path recorded(String declarations) {
        Path file = directory.resolve("Changing.state");
        System.setProperty("udfkit.record", "true");
        try {
            assertThatAggregate(() -> new Changing(declarations)).canRestore(file);
        } finally {
            System.clearProperty("udfkit.record");
        }
        return file;
    }
}
