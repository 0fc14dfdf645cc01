package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.function.Watchdog;

/** For tests of the internals. */
public final class Targets {
    private Targets() {}

    /** The first overload of a function. */
    public static Target of(Class<?> function, Options options) {
        return Subject.of(
                        Definition.of(FunctionKind.of(function), function),
                        options,
                        new Watchdog(options.callTimeout()))
                .overloads()
                .get(0);
    }
}
