package dev.udfkit.sdk.tally;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function whose tallies, rows and questions a test supplies as it goes. */
@SuppressWarnings("udfkit") // Flink never sees it.
final class Probe extends TallyAggregate<Object> {
    private transient Function<Tallies, @Nullable Object> question = group -> null;

    Declarations tallies() {
        return declare();
    }

    public void accumulate(Tallies group, Consumer<Tallies> row) {
        row.accept(group);
    }

    @Override
    protected @Nullable Object getValue(Tallies group) {
        return question.apply(group);
    }

    void check(TallyAccumulator accumulator, Consumer<Tallies> assertions) {
        question =
                group -> {
                    assertions.accept(group);
                    return null;
                };
        Object unused = getValue(accumulator);
    }

    /**
     * Inserts and retracts rows in a few partial accumulators, so that one often retracts what
     * another holds, and merges those into a total. After each merge, the judge gets the total and
     * the rows that remain.
     */
    <R> void exercise(
            Random random,
            int steps,
            Supplier<R> rows,
            BiConsumer<Tallies, R> adder,
            BiConsumer<Tallies, List<R>> judge) {
        List<R> remaining = new ArrayList<>();
        TallyAccumulator total = createAccumulator();
        while (steps > 0) {
            List<TallyAccumulator> partials =
                    new ArrayList<>(List.of(createAccumulator(), createAccumulator()));
            for (int bundle = 1 + random.nextInt(1 + steps / 4); bundle > 0; bundle--, steps--) {
                int lane = random.nextInt(3);
                TallyAccumulator target = lane == 2 ? total : partials.get(lane);
                boolean retracts = !remaining.isEmpty() && random.nextInt(5) < 2;
                R row = retracts ? remaining.remove(random.nextInt(remaining.size())) : rows.get();
                Consumer<Tallies> call = group -> adder.accept(group, row);
                if (retracts) {
                    retract(target, call);
                } else {
                    remaining.add(row);
                    accumulate(target, call);
                }
            }
            Collections.shuffle(partials, random);
            if (random.nextBoolean()) {
                combine(partials.get(0), partials.remove(1));
            }
            for (TallyAccumulator partial : partials) {
                combine(total, partial);
            }
            check(total, group -> judge.accept(group, remaining));
        }
    }
}
