package dev.udfkit.runner.internal;

import java.util.Optional;
import java.util.stream.Stream;

/** How a worker's task has ended. Only after the first is the worker used again. */
enum TaskEnd {
    DONE,

    /** Another function must not find them in its working folder. */
    LEFT_FILES,
    HUNG,
    OUT_OF_MEMORY,
    DIED,
    TIMED_OUT;

    /** What a worker prints. A function may have begun the line. */
    String signal() {
        return "udfkit worker: " + name();
    }

    static Optional<TaskEnd> toldBy(String line) {
        return Stream.of(values()).filter(end -> line.endsWith(end.signal())).findFirst();
    }
}
