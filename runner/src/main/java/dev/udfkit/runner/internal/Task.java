package dev.udfkit.runner.internal;

import dev.udfkit.testkit.internal.page.PageEntry;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/** Some work that runs the user's code, and so belongs in a {@link Worker}. */
interface Task extends Serializable {
    /** The function's class, or the jar's file. */
    String name();

    /** What the loader must have. */
    List<Path> classPath();

    /** The loader is also the thread's. */
    PageEntry run(ClassLoader loader) throws IOException;

    /** For a worker that never answered. */
    default PageEntry blank() {
        return new PageEntry(name());
    }
}
