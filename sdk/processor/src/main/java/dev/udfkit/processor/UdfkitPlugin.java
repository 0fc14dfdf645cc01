package dev.udfkit.processor;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import dev.udfkit.processor.internal.JavacListener;

/**
 * Starts the checker in javac, also where annotation processing is off, as it is by default since
 * JDK 23. {@code -Xplugin:"udfkit off"} and {@code -Xplugin:"udfkit strict"} choose a mode.
 */
@AutoService(Plugin.class)
public final class UdfkitPlugin implements Plugin {

    /** Called by javac's service loader. */
    public UdfkitPlugin() {}

    @Override
    public String getName() {
        return "udfkit";
    }

    /** Starts the plugin without {@code -Xplugin}. Javac has asked this since JDK 14. */
    @SuppressWarnings("MissingOverride") // Java 11, which this is compiled for, lacks the method.
    public boolean autoStart() {
        return true;
    }

    @Override
    public void init(JavacTask task, String... arguments) {
        JavacListener.install(task, arguments.length == 0 ? null : String.join(" ", arguments));
    }
}
