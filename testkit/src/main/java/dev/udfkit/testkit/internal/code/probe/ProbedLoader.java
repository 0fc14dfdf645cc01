package dev.udfkit.testkit.internal.code.probe;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.code.CopyLoader;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.Rewriter;
import dev.udfkit.testkit.internal.code.SdkAnnotations;
import dev.udfkit.testkit.internal.code.Site;
import java.util.HashMap;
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
    private final FunctionCode code;
    private final Map<String, Optional<byte[]>> files = new HashMap<>();

    /** By the name of the class, with slashes, and the method's key. */
    private final Map<String, ProbedMethod> methods = new LinkedHashMap<>();

    public ProbedLoader(FunctionCode code) {
        super(code.classLoader());
        this.code = code;
        byte[] hooks =
                ClassFile.find(ProbeHooks.class.getClassLoader(), ProbeHooks.class.getName())
                        .orElseThrow()
                        .bytes();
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
        return new ReachedCode(this, code);
    }

    /**
     * Whether no run has got past an instruction that has thrown.
     *
     * @param sites those on its line that it may be
     */
    public boolean isBlockedAt(List<Site> sites) {
        List<Probe> after =
                sites.stream()
                        .flatMap(
                                site ->
                                        probed(site.method)
                                                .flatMap(method -> method.after(site))
                                                .stream())
                        .collect(toList());
        return after.stream().anyMatch(probe -> probe.everCalled && !probe.everPassed)
                || (!after.isEmpty() && after.stream().noneMatch(probe -> probe.everPassed));
    }

    /** The strings and numbers that are written in the user's classes that have been loaded. */
    public List<Object> constants() {
        return probedSoFar().stream()
                .filter(method -> SdkAnnotations.generatedFrom(method.code.owner).isEmpty())
                .flatMap(ProbedMethod::constants)
                .distinct()
                .collect(toList());
    }

    /** The copy of a method of the function's own. */
    synchronized Optional<ProbedMethod> probed(MethodCode original) {
        return fileOf(original.owner.name.replace('/', '.'))
                .map(rewritten -> methods.get(keyOf(original)));
    }

    synchronized List<ProbedMethod> probedSoFar() {
        return List.copyOf(methods.values());
    }

    @Override
    protected synchronized Optional<byte[]> fileOf(String className) {
        return files.computeIfAbsent(
                className,
                name ->
                        code.fileToCopy(name)
                                .map(
                                        file ->
                                                code.isOwn(name)
                                                        ? Rewriter.rewrite(file, new Probing())
                                                        : file.bytes()));
    }

    private static String keyOf(MethodCode method) {
        return method.owner.name + "." + method.key();
    }

    private final class Probing implements Rewriter.Policy {
        @Override
        public void rewrite(MethodCode method) {
            ProbedMethod probed = new ProbedMethod(method);
            methods.put(keyOf(method), probed);
            if (!method.isInitializer()) {
                new ProbeWriter(probed, probes, code::isOwn).run();
            }
        }

        @Override
        public void leftAlone(MethodCode method) {
            ProbedMethod probed = requireNonNull(methods.get(keyOf(method)));
            probed.probes.clear();
            probed.isTooLarge = !method.isInitializer();
        }
    }
}
