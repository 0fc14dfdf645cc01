package dev.udfkit.testkit.internal.explore;

import dev.udfkit.testkit.internal.value.Struct;
import java.util.Random;

/** Makes a row that differs from another in one place. */
interface Change {
    Struct apply(Random random);
}
