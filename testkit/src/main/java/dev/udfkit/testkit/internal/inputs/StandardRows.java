package dev.udfkit.testkit.internal.inputs;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Slot;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The rows that every function is shown, whatever its code asks for. */
final class StandardRows {
    private static final int PLACES = 6;

    private final ScenarioGenerator generator;
    private final Random random;

    StandardRows(ScenarioGenerator generator, Random random) {
        this.generator = generator;
        this.random = random;
    }

    /** In each place alone, and in all at once, since the arguments of a call often share one. */
    List<Struct> inEachFormat(Struct row) {
        List<Struct> rows = new ArrayList<>();
        List<Slot> places = texts(row);
        for (Format format : places.isEmpty() ? List.<Format>of() : Format.ALL) {
            places.forEach(place -> rows.add(place.withText(format.draw(random))));
            Struct shared = row;
            for (int place = 0; places.size() > 1 && place < texts(shared).size(); place++) {
                shared = texts(shared).get(place).withText(format.draw(random));
            }
            rows.add(shared);
        }
        return rows;
    }

    /** In each place alone, and in two of a type at once, as for the two ends of a range. */
    List<Struct> atEachLandmark(Struct row) {
        List<Struct> rows = new ArrayList<>();
        List<Slot> places = slots(row);
        for (int place = 0; place < places.size(); place++) {
            for (Struct changed : places.get(place).atLandmarks()) {
                rows.add(changed);
                List<Slot> others = slots(changed);
                for (int other = place + 1; other < others.size(); other++) {
                    others.get(other).withValueOf(others.get(place)).ifPresent(rows::add);
                }
            }
        }
        return rows;
    }

    private List<Slot> slots(Struct row) {
        return generator.slots(row).stream().limit(PLACES).collect(toList());
    }

    private List<Slot> texts(Struct row) {
        return generator.slots(row).stream().filter(Slot::isText).limit(PLACES).collect(toList());
    }
}
