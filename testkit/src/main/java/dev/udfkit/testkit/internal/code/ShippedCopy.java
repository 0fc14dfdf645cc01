package dev.udfkit.testkit.internal.code;

import static java.util.stream.Collectors.toList;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/**
 * A function's project as a task loads it from a jar. Its resources are no files, and the system
 * class loader does not have them.
 */
public final class ShippedCopy extends CopyLoader implements AutoCloseable {
    private static final String LOADER = "java/lang/ClassLoader";
    private static final Pattern ASKS_THE_SYSTEM =
            Pattern.compile(LOADER + "\\.getSystem(ClassLoader|Resource)");

    /** The calls that can tell a jar from a folder on the class path. */
    public static final Pattern LOCATES_A_RESOURCE =
            Pattern.compile(
                    "java/lang/Class(Loader)?\\.getResources?\\(|.*/Resources\\.getResource\\(|"
                            + ASKS_THE_SYSTEM);

    private final FunctionCode code;
    private final boolean inAJar;

    /** By the resource that each was made for. */
    private final Map<Path, Path> jars = new ConcurrentHashMap<>();

    /** Without {@code inAJar}, only its static fields are new. */
    public ShippedCopy(FunctionCode code, boolean inAJar) {
        super(code.classLoader());
        this.code = code;
        this.inAJar = inAJar;
    }

    /** The loader of Flink's planner, which has Flink and the JDK, and nothing of the user's. */
    public static ClassLoader ofThePlanner(FunctionCode code) {
        return new ClassLoader(getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!OwnCode.isPlatform(name) || code.isOwn(name)) {
                    throw new ClassNotFoundException(name);
                }
                return code.classLoader().loadClass(name);
            }
        };
    }

    @Override
    public @Nullable URL getResource(String name) {
        return shipped(name, super.getResource(name));
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return Collections.enumeration(
                Collections.list(super.getResources(name)).stream()
                        .flatMap(found -> Stream.ofNullable(shipped(name, found)))
                        .collect(toList()));
    }

    private @Nullable URL shipped(String name, @Nullable URL found) {
        if (!inAJar || found == null || !found.getProtocol().equals("file")) {
            return found;
        }
        try {
            // A jar has no entry for its root.
            return name.isEmpty() ? null : packed(name, Path.of(found.toURI()));
        } catch (IOException | URISyntaxException e) {
            throw new LinkageError("Cannot put " + found + " into a jar.", e);
        }
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        return code.classLoader().getResourceAsStream(name);
    }

    @Override
    public void close() {
        jars.values().forEach(jar -> FileUtils.deleteQuietly(jar.toFile()));
    }

    @Override
    protected Optional<byte[]> fileOf(String className) {
        return code.fileToCopy(className)
                .map(
                        file ->
                                inAJar && code.isOwn(className)
                                        ? Rewriter.rewrite(file, ShippedCopy::hideTheSystem)
                                        : file.bytes());
    }

    /**
     * Its jar has all other resources too. Of the many classes, it has those beside it or below it.
     */
    private synchronized URL packed(String name, Path resource) throws IOException {
        Path folder = resource.resolve("../".repeat(Path.of(name).getNameCount())).normalize();
        Path jar = jars.get(resource);
        if (jar == null) {
            jar = Files.createTempFile("udfkit-shipped", ".jar");
            jars.put(resource, jar);
            try (JarOutputStream out =
                            new JarOutputStream(
                                    new BufferedOutputStream(Files.newOutputStream(jar)));
                    Stream<Path> files = Files.walk(folder)) {
                out.setLevel(Deflater.NO_COMPRESSION);
                for (Path file :
                        files.skip(1)
                                .filter(
                                        file ->
                                                !file.toString().endsWith(".class")
                                                        || file.startsWith(resource)
                                                        || resource.resolveSibling(
                                                                        file.getFileName())
                                                                .equals(file))
                                .collect(toList())) {
                    String entry =
                            FilenameUtils.separatorsToUnix(folder.relativize(file).toString());
                    out.putNextEntry(new JarEntry(Files.isDirectory(file) ? entry + "/" : entry));
                    if (Files.isRegularFile(file)) {
                        Files.copy(file, out);
                    }
                }
            }
        }
        return URI.create(
                        "jar:"
                                + jar.toUri()
                                + "!/"
                                + URLEncoder.encode(name, StandardCharsets.UTF_8)
                                        .replace("+", "%20")
                                        .replace("%2F", "/"))
                .toURL();
    }

    /** The platform's loader stands in for it. */
    private static void hideTheSystem(MethodCode method) {
        for (Site site : method.sites) {
            if (site.calls(ASKS_THE_SYSTEM)) {
                MethodNode instead = new MethodNode();
                instead.visitMethodInsn(
                        Opcodes.INVOKESTATIC,
                        LOADER,
                        "getPlatformClassLoader",
                        "()L" + LOADER + ";",
                        false);
                if (!site.call().name.endsWith("ClassLoader")) {
                    instead.visitInsn(Opcodes.SWAP);
                    instead.visitMethodInsn(
                            Opcodes.INVOKEVIRTUAL,
                            LOADER,
                            site.call().name.replace("System", ""),
                            site.call().desc,
                            false);
                }
                method.node.instructions.insert(site.instruction, instead.instructions);
                method.node.instructions.remove(site.instruction);
            }
        }
    }
}
