package dev.udfkit.testkit.internal.inputs;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.Random;

/** Makes a row that differs from another in one place. */
interface RowChange {
    Struct apply(Random random);
}
