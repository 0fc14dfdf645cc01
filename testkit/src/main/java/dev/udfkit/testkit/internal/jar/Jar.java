package dev.udfkit.testkit.internal.jar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.code.OwnCode;
import dev.udfkit.testkit.internal.code.SdkAnnotations;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;

/** The contents of a jar, as one version of Java sees them. */
public final class Jar implements Closeable {
    static final String SERVICES = "META-INF/services/";

    private final Path path;
    private final int javaVersion;
    private final JarFile file;
    private final Map<String, JarEntry> classes = new TreeMap<>();
    private final Map<String, ClassUses> uses = new HashMap<>();

    public Jar(Path path, int javaVersion) throws IOException {
        this.javaVersion = javaVersion;
        this.path = path.toAbsolutePath();
        file =
                new JarFile(
                        path.toFile(),
                        false,
                        JarFile.OPEN_READ,
                        Runtime.Version.parse(Integer.toString(javaVersion)));
        // A hyphen marks what is no class of a package: META-INF, module-info and package-info.
        file.versionedStream()
                .filter(entry -> entry.getName().matches("[^-]+\\.class"))
                .forEach(entry -> classes.put(className(entry), entry));
    }

    Path path() {
        return path;
    }

    int javaVersion() {
        return javaVersion;
    }

    public Set<String> classNames() {
        return Collections.unmodifiableSet(classes.keySet());
    }

    public ClassFile classFile(String name) {
        JarEntry entry = classes.get(name);
        if (entry == null) {
            throw new IllegalArgumentException(name + " is not in " + path);
        }
        return new ClassFile(name + " in " + path, read(entry));
    }

    ClassUses usesOf(String name) {
        return uses.computeIfAbsent(name, unused -> new ClassUses(classFile(name)));
    }

    /** Returns the classes with {@code @SqlFunction}, by SQL name. */
    public List<NamedFunction> namedFunctions() {
        Map<String, NamedFunction> functions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : classes.keySet()) {
            SdkAnnotations.sqlFunction(classFile(name).declarations().visibleAnnotations)
                    .filter(values -> values.containsKey("name"))
                    .map(
                            values ->
                                    new NamedFunction(
                                            String.valueOf(values.get("name")),
                                            String.valueOf(values.getOrDefault("description", "")),
                                            name))
                    .ifPresent(function -> functions.merge(function.name, function, this::clash));
        }
        return new ArrayList<>(functions.values());
    }

    /** Without those of a bundled Flink or connector, which are not the user's to fix. */
    public List<ClassFile> usersClasses() {
        List<ClassFile> found = new ArrayList<>();
        for (String name : classes.keySet()) {
            ClassFile read = OwnCode.isFlink(name) ? null : classFile(name);
            // A class in the wrong folder, such as a copy under bin, can never be loaded.
            if (read != null && read.name().equals(name)) {
                found.add(read);
            }
        }
        return found;
    }

    /** Returns the classes, and all that their code leads to, in the jar or not. */
    Set<String> reachableFrom(Collection<String> roots) {
        Set<String> reached = new TreeSet<>(roots);
        Deque<String> pending = new ArrayDeque<>(reached);
        while (!pending.isEmpty()) {
            String name = pending.remove();
            if (classes.containsKey(name)) {
                usesOf(name).classes.stream().filter(reached::add).forEach(pending::add);
            }
        }
        return reached;
    }

    /** Returns the services for which the jar has a file. */
    List<String> services() {
        return file.stream()
                .map(JarEntry::getName)
                .filter(name -> name.matches(SERVICES + "[^/]+"))
                .map(name -> name.substring(SERVICES.length()))
                .collect(Collectors.toList());
    }

    /** Returns the classes that the jar names as providers of a service. */
    List<String> providers(String service) {
        JarEntry entry = file.getJarEntry(SERVICES + service);
        return (entry == null ? "" : new String(read(entry), UTF_8))
                .lines()
                .map(line -> line.replaceFirst("#.*", "").trim())
                .filter(line -> !line.isEmpty())
                .collect(Collectors.toList());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private NamedFunction clash(NamedFunction first, NamedFunction second) {
        throw new IllegalStateException(
                String.format(
                        "%s and %s in %s are both named '%s'. Rename one of them.",
                        first.className, second.className, path.getFileName(), first.name));
    }

    private byte[] read(JarEntry entry) {
        try (InputStream bytes = file.getInputStream(entry)) {
            return bytes.readAllBytes();
        } catch (IOException e) {
            throw new ClassFile.Damaged(className(entry) + " in " + path, e);
        }
    }

    private static String className(JarEntry entry) {
        return entry.getName().replaceFirst("\\.class$", "").replace('/', '.');
    }
}
