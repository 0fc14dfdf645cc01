package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;

/** A rule about the declarations of a concrete function. */
public interface Check {
    void check(FunctionClass function, Inference inference, Reporter reporter);
}
