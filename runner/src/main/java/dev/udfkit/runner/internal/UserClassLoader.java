package dev.udfkit.runner.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.jspecify.annotations.Nullable;

/** Loads users' code as a cluster does: its own libraries first, but never its own Flink. */
final class UserClassLoader extends URLClassLoader {
    private static final String[] PARENT_FIRST =
            ArrayUtils.add(
                    CoreOptions.getParentFirstLoaderPatterns(new Configuration()),
                    "dev.udfkit.testkit.");

    /** A bundled planner would offer itself beside ours, and Flink would then take neither. */
    private static final String FLINKS_SERVICES = "META-INF/services/org.apache.flink.";

    static {
        registerAsParallelCapable();
    }

    UserClassLoader(List<Path> classPath) {
        super(
                classPath.stream().map(UserClassLoader::url).toArray(URL[]::new),
                UserClassLoader.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            if (findLoadedClass(name) == null && !isParentFirst(name)) {
                try {
                    return findClass(name);
                } catch (ClassNotFoundException notTheUsers) {
                    // The parent may have it.
                }
            }
            return super.loadClass(name, resolve);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = isParentFirst(name.replace('/', '.')) ? null : findResource(name);
        return own != null ? own : super.getResource(name);
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
        return name.startsWith(FLINKS_SERVICES)
                ? Collections.emptyEnumeration()
                : super.findResources(name);
    }

    private static boolean isParentFirst(String name) {
        return Stream.of(PARENT_FIRST).anyMatch(name::startsWith);
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
