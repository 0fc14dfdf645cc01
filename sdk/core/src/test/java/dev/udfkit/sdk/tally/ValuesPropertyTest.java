package dev.udfkit.sdk.tally;

import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.flink.table.api.dataview.MapView;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds ordered values, frequencies and constants to sorted lists. */
class ValuesPropertyTest {
    private final Probe probe = new Probe();
    private final Random random = new Random(7919);
    private final Ordered<Double> numbers = probe.tallies().ordered("numbers", Double.class);
    private final OrderedPairs<String, Double> pairs =
            probe.tallies().orderedPairs("pairs", String.class, Double.class);
    private final Frequencies<String> names = probe.tallies().frequencies("names", String.class);
    private final Constant<Integer> constant = probe.tallies().constant("constant", Integer.class);

    @ParameterizedTest
    @ValueSource(ints = {10, 100, 8_000})
    void severalTreesAgreeWithTheirRows(int steps) {
        for (int run = 0; run < Math.max(1, 2_000 / steps); run++) {
            probe.exercise(
                    random,
                    steps,
                    () -> Map.entry(name(steps), Math.pow(10, random.nextDouble(-300, 300))),
                    (group, row) -> {
                        numbers.add(group, row.getValue());
                        pairs.add(group, row.getKey(), row.getValue());
                        names.add(group, row.getKey());
                        constant.set(group, 7);
                    },
                    this::judge);
        }
    }

    /** Pages of the counts and of their ranking expire apart, at any time after the TTL. */
    @Test
    void underATtlFrequenciesKeepEveryYoungValueAndAgreeWithThemselves() {
        ExpiringView view = new ExpiringView();
        PagedTallyAccumulator state = (PagedTallyAccumulator) probe.createAccumulator();
        List<String> added = new ArrayList<>();
        int ttl = 600;
        int expired = 0;
        for (view.now = 0; view.now < 6_000; view.now++) {
            state = new PagedTallyAccumulator(state.getCells(), state.roots, view);
            String name = (view.now / 1_000 * 37 % 10) + name(1_500);
            if (view.now % 50 == 0) {
                expired += view.expireSomeBefore(view.now - ttl, random);
                List<String> young = added.subList(Math.max(0, added.size() - ttl), added.size());
                probe.check(state, group -> judgeUnderTtl(group, counts(young), counts(added)));
            }
            probe.accumulate(state, group -> names.add(group, name));
            added.add(name);
        }
        assertThat(expired).isGreaterThan(20);
    }

    @Test
    void aConstantOutlivesTheRetractionsOfExpiredRows() {
        ExpiringView view = new ExpiringView();
        PagedTallyAccumulator fresh = (PagedTallyAccumulator) probe.createAccumulator();
        TallyAccumulator state = new PagedTallyAccumulator(fresh.getCells(), fresh.roots, view);

        probe.accumulate(state, row(1));
        probe.retract(state, row(500));

        probe.check(
                state,
                group -> {
                    assertThat(numbers.get(group).ascending()).containsExactly(1.0);
                    assertThat(constant.get(group)).isEqualTo(7);
                });
    }

    @Test
    void aConstantCanChangeOnceItsRowsHaveLeft() {
        TallyAccumulator total = probe.createAccumulator();
        TallyAccumulator partial = probe.createAccumulator();
        probe.accumulate(total, row(1));

        probe.retract(partial, row(1));
        probe.accumulate(partial, group -> constant.set(group, 8));
        probe.combine(total, partial);

        probe.check(total, group -> assertThat(constant.get(group)).isEqualTo(8));
    }

    @Test
    void aSecondValueOfAConstantFailsInARowAndInAMerge() {
        TallyAccumulator seven = probe.createAccumulator();
        TallyAccumulator eight = probe.createAccumulator();
        probe.accumulate(seven, row(1));
        probe.accumulate(eight, group -> constant.set(group, 8));

        assertThatThrownBy(() -> probe.accumulate(eight, row(1)))
                .hasMessageStartingWith("Two rows of one group differ in the tally 'constant'");
        assertThatThrownBy(() -> probe.combine(seven, eight))
                .hasMessageContaining("Pass a literal");
    }

    private Consumer<Tallies> row(double number) {
        return group -> {
            numbers.add(group, number);
            constant.set(group, 7);
        };
    }

    /** Skewed, and now and then long enough for pages of its own. */
    private String name(int range) {
        int number = random.nextInt(1 + random.nextInt(range));
        return (number % 50 == 3 ? "x".repeat(80) : "") + number;
    }

    private void judge(Tallies group, List<Map.Entry<String, Double>> rows) {
        List<Double> sorted = rows.stream().map(Map.Entry::getValue).sorted().toList();
        Map<String, Long> counts = counts(rows.stream().map(Map.Entry::getKey).toList());
        List<Map.Entry<String, Long>> ranked =
                counts.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .toList();
        String asked = name(100);

        assertThat(numbers.get(group).ascending().toList()).isEqualTo(sorted);
        assertThat(pairs.get(group).ascending().toList())
                .isEqualTo(
                        rows.stream()
                                .sorted(
                                        Map.Entry.<String, Double>comparingByKey()
                                                .thenComparing(Map.Entry.comparingByValue()))
                                .toList());
        assertThat(names.byFrequency(group).toList()).isEqualTo(ranked);
        assertThat(names.mostFrequent(group))
                .isEqualTo(rows.isEmpty() ? null : ranked.get(0).getKey());
        assertThat(names.countOf(group, asked)).isEqualTo(counts.getOrDefault(asked, 0L));
        assertThat(names.values(group).distinctCount()).isEqualTo(counts.size());
        assertThat(constant.get(group)).isEqualTo(rows.isEmpty() ? null : 7);
    }

    private void judgeUnderTtl(Tallies group, Map<String, Long> young, Map<String, Long> all) {
        List<Map.Entry<String, Long>> ranked = names.byFrequency(group).toList();
        Map<String, Long> held =
                ranked.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

        assertThat(names.mostFrequent(group))
                .isEqualTo(ranked.isEmpty() ? null : ranked.get(0).getKey());
        all.forEach(
                (name, ever) ->
                        assertThat(names.countOf(group, name))
                                .isEqualTo(held.getOrDefault(name, 0L))
                                .isBetween(young.getOrDefault(name, 0L), ever));
    }

    private static Map<String, Long> counts(List<String> values) {
        return values.stream()
                .collect(
                        Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()));
    }

    /** Like Flink's state with a TTL, it hands out copies of its entries. */
    private static final class ExpiringView extends MapView<Long, byte[]> {
        private final Map<Long, Integer> writtenAt = new HashMap<>();
        int now;

        @Override
        public void put(Long key, byte[] page) throws Exception {
            writtenAt.put(key, now);
            super.put(key, page);
        }

        @Override
        public Iterable<Map.Entry<Long, byte[]>> entries() {
            return new HashMap<>(getMap()).entrySet();
        }

        int expireSomeBefore(int time, Random random) {
            int before = getMap().size();
            getMap().keySet().removeIf(key -> writtenAt.get(key) < time && random.nextInt(4) == 0);
            return before - getMap().size();
        }
    }
}
