package dev.udfkit.testkit.internal.core.search;

import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells a call that was asked for very many rows from one that never ends. Turn one part of its
 * input down until the rows are few. If they grow with that part, the first input with many has an
 * end.
 */
final class EndlessOutput {
    private static final int MOST_DIALS = 24;

    private final CallSession session;

    EndlessOutput(CallSession session) {
        this.session = session;
    }

    boolean growsWith(Struct call) {
        Set<Struct> endless = new HashSet<>();
        Struct row = call;
        // Rows times columns are few only once both have been turned down.
        for (int i = 0; i < Math.min(MOST_DIALS, Dial.in(row).size()); i++) {
            Optional<Struct> edge = edge(Dial.in(row), i);
            if (edge.isPresent()) {
                row = edge.get();
                if (endless.add(row) && !session.emitsMoreThan(CallSession.ENDLESS, row)) {
                    return true;
                }
            }
        }
        return Stream.concat(
                        Stream.of(row),
                        Dial.in(row).stream()
                                .limit(MOST_DIALS)
                                .flatMap(dial -> edgeFromAbove(dial).stream()))
                .anyMatch(
                        edge ->
                                endless.add(edge)
                                        && !session.emitsMoreThan(CallSession.ENDLESS, edge));
    }

    /** Rows may also grow as a number shrinks, as with a step or the length of a prefix. */
    private Optional<Struct> edgeFromAbove(Dial dial) {
        return dial.top
                .filter(top -> top.compareTo(dial.value) > 0 && !hasMany(dial, top))
                .map(top -> dial.turnedTo(firstWithMany(dial, top)));
    }

    /**
     * The input with many rows that is nearest to one with few. Those lie at 0, or at the other end
     * of a range.
     */
    private Optional<Struct> edge(List<Dial> dials, int index) {
        Dial dial = dials.get(index);
        return Stream.concat(
                        Stream.of(BigInteger.ZERO),
                        dials.stream()
                                .filter(other -> other.kind.equals(dial.kind))
                                .map(other -> other.value))
                .distinct()
                .sorted(Comparator.comparing(value -> value.subtract(dial.value).abs()))
                .filter(value -> !value.equals(dial.value) && !hasMany(dial, value))
                .findFirst()
                .map(few -> dial.turnedTo(firstWithMany(dial, few)));
    }

    /** Takes steps that double, and then halves the last. */
    private BigInteger firstWithMany(Dial dial, BigInteger start) {
        BigInteger few = start;
        BigInteger many = dial.value;
        for (BigInteger stride = BigInteger.ONE;
                many.subtract(few).abs().compareTo(BigInteger.ONE) > 0;
                stride = stride.shiftLeft(1)) {
            BigInteger gap = many.subtract(few);
            BigInteger next =
                    few.add(
                            gap.abs()
                                    .shiftRight(1)
                                    .min(stride)
                                    .multiply(BigInteger.valueOf(gap.signum())));
            if (hasMany(dial, next)) {
                many = next;
            } else {
                few = next;
            }
        }
        return many;
    }

    private boolean hasMany(Dial dial, BigInteger value) {
        return session.emitsMoreThan(CallSession.FEW_ROWS, dial.turnedTo(value));
    }
}
