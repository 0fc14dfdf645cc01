package dev.udfkit.testkit.internal.function;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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

/** Tells a function's own classes from libraries: they were built with it or with a base class. */
public final class OwnCode {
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
        try (InputStream in =
                function.getClassLoader()
                        .getResourceAsStream(className.replace('.', '/') + ".class")) {
            if (in != null) {
                byte[] classFile = in.readAllBytes();
                // Flink's ASM refuses class files newer than itself, though code reads the same.
                classFile[MAJOR_VERSION_OFFSET] = Opcodes.V17;
                new ClassReader(classFile).accept(visitor, ClassReader.SKIP_FRAMES);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether the class is the JDK's, Flink's, or of a language's runtime. */
    static boolean isPlatform(String className) {
        return PLATFORM.matcher(className).lookingAt();
    }
}
