package dev.udfkit.testkit.internal.explore;

import dev.udfkit.testkit.internal.probe.Site;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.List;
import java.util.Random;

/** A change to a row that one place in the code has asked for. */
final class Clue {
    final Site site;

    /** Whether it makes valid text of many forms, and not just one value. */
    final boolean isFormat;

    private final List<Change> changes;

    /**
     * @param changes one for each place in the row that the code's value may have come from
     */
    Clue(Site site, boolean isFormat, List<Change> changes) {
        this.site = site;
        this.isFormat = isFormat;
        this.changes = changes;
    }

    /** How many tries it is worth. */
    int tries() {
        return isFormat ? 8 : Math.min(4, 2 * changes.size() - 1);
    }

    Struct follow(Random random) {
        return Dice.pick(random, changes).apply(random);
    }
}
