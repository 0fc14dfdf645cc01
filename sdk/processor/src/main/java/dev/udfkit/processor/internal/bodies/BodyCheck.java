package dev.udfkit.processor.internal.bodies;

import dev.udfkit.processor.internal.report.Reporter;

/** A rule about the code of a function, concrete or abstract. */
public interface BodyCheck {
    void check(FunctionBodies code, Reporter reporter);
}
