package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.function.Definition;
import dev.udfkit.testkit.internal.function.Kind;
import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.function.Target;
import dev.udfkit.testkit.internal.function.Watchdog;

/** For tests of the internals. */
public final class Targets {
    private Targets() {}

    /** The first overload of a function. */
    public static Target of(Class<?> function, Options options) {
        return Subject.of(
                        Definition.of(Kind.of(function), function),
                        options,
                        new Watchdog(options.callTimeout()))
                .overloads()
                .get(0);
    }
}
