package dev.udfkit.testkit.internal.sql.sandbox;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.function.Supplier;
import org.apache.flink.util.TemporaryClassLoaderContext;

/** Shows Flink a test's classes, but none of the factories among them. */
final class SealedClassLoader extends ClassLoader {
    private static final String SERVICES = "META-INF/services/org.apache.flink.table.";

    private volatile boolean sealed = true;

    SealedClassLoader(ClassLoader parent) {
        super(parent);
    }

    /** For what needs a factory of Flink's own, or a module's, and looks at no table. */
    <T> T unsealed(Supplier<T> work) {
        sealed = false;
        try {
            return work.get();
        } finally {
            sealed = true;
        }
    }

    /** Flink asks the thread's class loader for legacy connectors. */
    @SuppressWarnings("try") // The context only has to be open.
    <T> T asContext(Supplier<T> work) {
        try (TemporaryClassLoaderContext context = TemporaryClassLoaderContext.of(this)) {

            return work.get();
        }
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return sealed && name.startsWith(SERVICES)
                ? Collections.emptyEnumeration()
                : super.getResources(name);
    }
}
