package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.Reporter;
import javax.lang.model.element.TypeElement;

/** A rule about any top-level or member class in the compilation. */
public interface ClassCheck {
    void check(TypeElement type, Sources sources, Mirrors mirrors, Reporter reporter);
}
