package dev.udfkit.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.functions.UserDefinedFunction;

/**
 * Reads the processor's list of annotated classes. It has the form of a service file, so that
 * shading merges and relocates it.
 */
final class SqlFunctionIndex {
    private static final String PATH = "META-INF/services/" + SqlFunction.class.getName();

    private SqlFunctionIndex() {}

    /** Returns the functions in the same jar or folder as a class, and those of no other jar. */
    static List<Class<? extends UserDefinedFunction>> beside(Class<?> neighbour) {
        URL jar = neighbour.getProtectionDomain().getCodeSource().getLocation();
        List<Class<? extends UserDefinedFunction>> functions = new ArrayList<>();
        for (String name : classNames(jar)) {
            // Deleting a class, or the last annotation, does not make the compiler rewrite the
            // list.
            Class<?> type;
            try {
                type = Class.forName(name, false, neighbour.getClassLoader());
            } catch (ClassNotFoundException deleted) {
                continue;
            }
            if (type.isAnnotationPresent(SqlFunction.class)) {
                functions.add(type.asSubclass(UserDefinedFunction.class));
            }
        }
        if (functions.isEmpty()) {
            throw new ValidationException(
                    String.format(
                            "%s lists no function in %s. Annotate the functions with @SqlFunction,"
                                    + " and let the compiler run udfkit-processor: add it to any"
                                    + " annotationProcessorPaths, and from JDK 23 on pass -proc:full.",
                            jar, PATH));
        }
        return functions;
    }

    private static List<String> classNames(URL jar) {
        try (URLClassLoader finder = new URLClassLoader(new URL[] {jar}, null)) {
            URL index = finder.findResource(PATH);
            if (index == null) {
                return List.of();
            }
            // The JVM's cache would go on showing a jar that has since been replaced.
            URLConnection connection = index.openConnection();
            connection.setUseCaches(false);
            try (InputStream bytes = connection.getInputStream()) {
                return new String(bytes.readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> !line.isEmpty())
                        .distinct()
                        .collect(Collectors.toList());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + PATH + " in " + jar, e);
        }
    }
}
