package dev.udfkit.testkit.internal.code;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.CodeSource;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassReader;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;

/** Tells a function's own classes from libraries: they were built with it or with a base class. */
public final class OwnCode {
    private static final int VERSION_OFFSET = 4;
    private static final int MAJOR_VERSION_OFFSET = 7;

    private static final Pattern PLATFORM =
            Pattern.compile("(javax?|jdk|sun|scala|kotlin|org\\.apache\\.flink)\\.");

    private static final ClassValue<Set<String>> HISTORY =
            new ClassValue<>() {
                @Override
                protected Set<String> computeValue(Class<?> function) {
                    return ConcurrentHashMap.newKeySet();
                }
            };

    private final Class<?> function;
    private final Set<CodeSource> origins = new HashSet<>();
    private final Map<String, Optional<Class<?>>> classes = new ConcurrentHashMap<>();

    public OwnCode(Class<?> function) {
        this.function = function;
        origins.add(function.getProtectionDomain().getCodeSource());
        ClassUtils.getAllSuperclasses(function).stream()
                .filter(base -> !isPlatform(base.getName()))
                .forEach(base -> origins.add(base.getProtectionDomain().getCodeSource()));
    }

    /**
     * Faults that checks in this JVM have seen, and that leave the class unable to show them again.
     */
    public Set<String> history() {
        return HISTORY.get(function);
    }

    public boolean contains(String className) {
        return load(className)
                .filter(type -> type.getClassLoader() != null)
                .filter(type -> origins.contains(type.getProtectionDomain().getCodeSource()))
                .isPresent();
    }

    /** The class as the function sees it, not initialized. */
    public Optional<Class<?>> load(String className) {
        return classes.computeIfAbsent(
                className,
                name -> {
                    try {
                        return Optional.of(Class.forName(name, false, function.getClassLoader()));
                    } catch (ClassNotFoundException | LinkageError generatedOrOptional) {
                        return Optional.empty();
                    }
                });
    }

    /** Does nothing for a class that has no file. */
    public void read(String className, ClassVisitor visitor) {
        classFile(className)
                .ifPresent(file -> readerOf(file).accept(visitor, ClassReader.SKIP_FRAMES));
    }

    public Optional<byte[]> classFile(String className) {
        try (InputStream in =
                function.getClassLoader()
                        .getResourceAsStream(className.replace('.', '/') + ".class")) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Flink's ASM refuses class files newer than itself, though their code reads the same. */
    private static ClassReader readerOf(byte[] classFile) {
        byte[] older = classFile.clone();
        older[MAJOR_VERSION_OFFSET] = Opcodes.V17;
        return new ClassReader(older);
    }

    /** With its stack map frames and its true version, so that it can be written again. */
    public static ClassNode treeOf(byte[] classFile) {
        ClassNode tree = new ClassNode();
        readerOf(classFile).accept(tree, 0);
        tree.version = ByteBuffer.wrap(classFile).getInt(VERSION_OFFSET);
        return tree;
    }

    /** Whether the class is the JDK's, Flink's, or of a language's runtime. */
    public static boolean isPlatform(String className) {
        return PLATFORM.matcher(className).lookingAt();
    }
}
