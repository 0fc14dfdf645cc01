package dev.udfkit.runner.internal;

import dev.udfkit.testkit.internal.core.result.Result;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Some work that runs the user's code, and so belongs in a {@link Worker}. */
interface Task extends Serializable {
    /** A result that says no more than what was to be checked. */
    Result blank();

    /** What the loader must have. */
    List<Path> classPath();

    /** The loader of {@link #classPath} is the thread's. */
    Result run(Function<List<Path>, ClassLoader> loaders) throws IOException;
}
