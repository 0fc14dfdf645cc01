package dev.udfkit.testkit.internal.inputs;

import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.core.scenario.Draw;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.List;
import java.util.Random;

/** A change to a row that one place in the code has asked for. */
final class Clue {
    final Probe site;

    /** Whether it makes valid text of many forms, and not just one value. */
    final boolean isFormat;

    private final List<RowChange> changes;

    /**
     * @param changes one for each place in the row that the code's value may have come from
     */
    Clue(Probe site, boolean isFormat, List<RowChange> changes) {
        this.site = site;
        this.isFormat = isFormat;
        this.changes = changes;
    }

    /** How many tries it is worth. */
    int tries() {
        return isFormat ? 8 : Math.min(4, 2 * changes.size() - 1);
    }

    Struct follow(Random random) {
        return Draw.pick(random, changes).apply(random);
    }
}
