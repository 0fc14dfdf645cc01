package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;

/** Java cannot stop {@code System.exit}. This makes it loud, and keeps the status from being 0. */
final class ExitAlarm implements AutoCloseable {
    private final Definition definition;
    private final PrintStream err = System.err;
    private final Thread hook = new Thread(this::sound, "udfkit-exit-alarm");

    ExitAlarm(Definition definition) {
        this.definition = definition;
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyExiting) {
            // The hook is running, and has the last word.
        }
    }

    private void sound() {
        for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
            List<StackTraceElement> callers =
                    Arrays.stream(stack)
                            .dropWhile(
                                    frame ->
                                            !(frame.getClassName().equals(Runtime.class.getName())
                                                    && frame.getMethodName().equals("exit")))
                            .filter(frame -> !frame.getClassName().startsWith("java.lang."))
                            .collect(toList());
            if (callers.stream().anyMatch(this::isInFunction)) {
                err.println(
                        definition.name()
                                + " calls System.exit at "
                                + callers.get(0)
                                + ", which ends this JVM as it would end a TaskManager. Throw an exception instead.");
                err.flush();
                Runtime.getRuntime().halt(1);
            }
        }
    }

    private boolean isInFunction(StackTraceElement frame) {
        return frame.getClassName().equals(Watchdog.class.getName())
                || definition
                        .functionClass()
                        .filter(type -> type.getName().equals(frame.getClassName()))
                        .isPresent();
    }
}
