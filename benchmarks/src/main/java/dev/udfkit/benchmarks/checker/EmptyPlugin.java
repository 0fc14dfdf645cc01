package dev.udfkit.benchmarks.checker;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The peer: a plugin that listens and does nothing, and so costs only what javac does for it. */
public final class EmptyPlugin implements Plugin, TaskListener {

    /** Writes the service file and returns the class path entry that holds it. */
    static Path register(Path directory) throws IOException {
        Path entry = directory.resolve("empty-plugin");
        Files.writeString(
                Files.createDirectories(entry.resolve("META-INF/services"))
                        .resolve(Plugin.class.getName()),
                EmptyPlugin.class.getName());
        return entry;
    }

    @Override
    public String getName() {
        return "empty";
    }

    @SuppressWarnings("MissingOverride") // Java 11, which this is compiled for, lacks the method.
    public boolean autoStart() {
        return true;
    }

    @Override
    public void init(JavacTask task, String... arguments) {
        task.addTaskListener(this);
    }
}
