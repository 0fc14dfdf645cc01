package dev.udfkit.testkit.internal.code.probe;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.OwnCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.util.TemporaryClassLoaderContext;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * Loads a copy of a function's project, with probes in it. The real classes stay untouched, so the
 * copy needs no agent, and disturbs neither a coverage tool nor a debugger.
 */
public final class ProbedLoader extends CopyLoader {
    private final Probes probes = new Probes();
    private final Class<?> function;
    private final OwnCode code;
    private final Project project;
    private final Map<String, ProbedClass> classes = new LinkedHashMap<>();

    public ProbedLoader(Class<?> function, OwnCode code) {
        super(function.getClassLoader());
        this.function = function;
        this.code = code;
        this.project = new Project(function, code);
        byte[] hooks =
                new OwnCode(ProbeHooks.class).classFile(ProbeHooks.class.getName()).orElseThrow();
        try {
            defineClass(ProbeHooks.class.getName(), hooks, 0, hooks.length)
                    .getField("probes")
                    .set(null, probes);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    public Probes probes() {
        return probes;
    }

    /** Kryo and many libraries find classes through the thread. */
    @CanIgnoreReturnValue
    public <T extends @Nullable Object> T asContext(Supplier<T> calls) {
        TemporaryClassLoaderContext context = TemporaryClassLoaderContext.of(this);
        try (context) {
            return calls.get();
        }
    }

    /** What has run so far, and what has not. */
    public ReachedCode reached() {
        return new ReachedCode(this, function);
    }

    /** The strings and numbers that are written in the classes that have been loaded. */
    public synchronized List<Object> constants() {
        return classes.values().stream()
                .flatMap(type -> type.methods.stream())
                .flatMap(ProbedMethod::constants)
                .distinct()
                .collect(toList());
    }

    /** Whether the class is neither the function's own, nor the JDK's, Flink's or the kit's. */
    public boolean isLibrary(String className) {
        return !OwnCode.isPlatform(className)
                && !Project.isKit(className)
                && !className.startsWith("[")
                && !project.isProbed(className);
    }

    /** Empty for a class that has no probes. */
    synchronized Optional<ProbedClass> probed(String className) {
        if (!classes.containsKey(className) && project.isProbed(className)) {
            code.classFile(className)
                    .ifPresent(
                            file ->
                                    classes.put(
                                            className,
                                            new ProbedClass(file, probes, project::isProbed)));
        }
        return Optional.ofNullable(classes.get(className));
    }

    synchronized List<ProbedClass> probedSoFar() {
        return List.copyOf(classes.values());
    }

    @Override
    protected Optional<byte[]> fileOf(String className) {
        return project.isCopied(className)
                ? probed(className).map(type -> type.file).or(() -> code.classFile(className))
                : Optional.empty();
    }
}
