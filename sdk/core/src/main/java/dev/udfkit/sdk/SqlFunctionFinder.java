package dev.udfkit.sdk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.udfkit.sdk.internal.GeneratedFrom;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.slf4j.LoggerFactory;

/**
 * Finds the classes with {@link SqlFunction} in a jar or a folder. It loads only those whose bytes
 * mention the annotation, since a shaded jar has many that cannot be loaded.
 */
final class SqlFunctionFinder {
    private static final String DESCRIPTOR =
            "L" + SqlFunction.class.getName().replace('.', '/') + ";";

    private final Set<String> suspects = new TreeSet<>();

    private SqlFunctionFinder() {}

    /** Returns the functions in the same jar or folder as a class, and those of no other jar. */
    static List<Class<? extends UserDefinedFunction>> beside(Class<?> neighbour) {
        URL location = neighbour.getProtectionDomain().getCodeSource().getLocation();
        List<Class<? extends UserDefinedFunction>> functions = new ArrayList<>();
        List<String> hidden = new ArrayList<>();
        Set<String> annotatedMethods = new TreeSet<>();
        try {
            for (String name : new SqlFunctionFinder().search(location)) {
                Class<?> type = Class.forName(name, false, neighbour.getClassLoader());
                if (type.isAnnotationPresent(SqlFunction.class)) {
                    functions.add(type.asSubclass(UserDefinedFunction.class));
                } else if (!locationOf(type).equals(locationOf(neighbour))) {
                    hidden.add(name + " by " + locationOf(type));
                } else {
                    annotatedMethods.addAll(annotatedMethodsOf(type));
                }
            }
        } catch (IOException | URISyntaxException | ClassNotFoundException e) {
            throw new ValidationException("Cannot read the functions in " + location, e);
        }
        refuseMissingFunctions(annotatedMethods, functions);
        if (!hidden.isEmpty()) {
            String problem =
                    String.format(
                            "Functions of %s are hidden by classes of the same name: %s. Give each jar a package of its own."
                                    + " See docs/deployment.md#several-jars in udfkit.",
                            location, hidden);
            if (functions.isEmpty()) {
                throw new ValidationException(problem);
            }
            LoggerFactory.getLogger(neighbour).warn(problem);
        }
        if (functions.isEmpty()) {
            throw new ValidationException(
                    location
                            + " has no function for the module. Annotate each with @SqlFunction, and package them with "
                            + neighbour.getName()
                            + ".");
        }
        return functions;
    }

    private static List<String> annotatedMethodsOf(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(SqlFunction.class))
                .map(method -> type.getName() + "." + method.getName())
                .collect(Collectors.toList());
    }

    private static void refuseMissingFunctions(
            Set<String> methods, List<Class<? extends UserDefinedFunction>> functions) {
        for (Class<?> function : functions) {
            GeneratedFrom origin = function.getAnnotation(GeneratedFrom.class);
            if (origin != null) {
                methods.remove(origin.type().getName() + "." + origin.method());
            }
        }
        if (!methods.isEmpty()) {
            throw new ValidationException(
                    "The jar has no functions for "
                            + methods
                            + ", because it was built without udfkit's annotation processor."
                            + " See docs/findings.md#notgenerated in udfkit.");
        }
    }

    private static String locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().toString();
    }

    private Set<String> search(URL location) throws IOException, URISyntaxException {
        if (location.getPath().endsWith("/")) {
            searchFolder(Path.of(location.toURI()));
        } else {
            searchJar(location);
        }
        return suspects;
    }

    private void searchJar(URL jar) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(jar.openStream())) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                consider(entry.getName(), zip);
            }
        }
    }

    private void searchFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).collect(Collectors.toList())) {
                try (InputStream bytes = Files.newInputStream(file)) {
                    consider(folder.relativize(file).toString(), bytes);
                }
            }
        }
    }

    private void consider(String path, InputStream bytes) throws IOException {
        // A hyphen marks what is no class of a package: META-INF, module-info and package-info.
        if (path.endsWith(".class")
                && !path.contains("-")
                && new String(bytes.readAllBytes(), ISO_8859_1).contains(DESCRIPTOR)) {
            suspects.add(path.replaceFirst("\\.class$", "").replaceAll("[/\\\\]", "."));
        }
    }
}
