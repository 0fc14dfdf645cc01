package dev.udfkit.processor;

import com.google.auto.service.AutoService;
import dev.udfkit.processor.internal.FunctionGenerator;
import dev.udfkit.processor.internal.JavacListener;
import dev.udfkit.processor.internal.RoundChecker;
import dev.udfkit.processor.internal.model.Mirrors;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Generates the functions for annotated methods. It also starts the checker, unless {@link
 * UdfkitPlugin} has done so. {@code -Audfkit.checks=off} and {@code -Audfkit.checks=strict} choose
 * a mode.
 */
@AutoService(Processor.class)
public final class UdfkitProcessor extends AbstractProcessor {
    private static final String MODE_OPTION = "udfkit.checks";

    private final boolean discovered =
            StackWalker.getInstance()
                    .walk(
                            frames ->
                                    frames.anyMatch(
                                            frame ->
                                                    frame.getClassName()
                                                            .startsWith(
                                                                    ServiceLoader.class
                                                                            .getName())));

    private @Nullable RoundChecker rounds;
    private @Nullable FunctionGenerator generator;
    private boolean claimsAnnotations;

    /** Called by the compiler. */
    public UdfkitProcessor() {}

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of("*");
    }

    @Override
    public Set<String> getSupportedOptions() {
        return Set.of(MODE_OPTION);
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        generator = new FunctionGenerator(environment);
        String mode = environment.getOptions().get(MODE_OPTION);
        if (Mirrors.isJavac(environment.getElementUtils())
                && JavacListener.install(environment, mode)) {
            claimsAnnotations = isOnlyProcessor(environment);
        } else {
            rounds = new RoundChecker(environment, mode);
        }
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // Only when no other processor exists.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Objects.requireNonNull(generator).process(annotations, round);
        if (rounds != null) {
            rounds.process(round);
        }
        return claimsAnnotations;
    }

    /**
     * Once any processor is present, {@code -Xlint:processing} warns of every annotation that none
     * claims, which would break a {@code -Werror} build that had no processor before this one.
     * Claiming hides annotations from later processors, so it is safe only when javac searched our
     * own class loader and there is no other to find.
     */
    private boolean isOnlyProcessor(ProcessingEnvironment environment) {
        ClassLoader loader = getClass().getClassLoader();
        if (!discovered || loader.getParent() != environment.getClass().getClassLoader()) {
            return false;
        }
        try {
            return ServiceLoader.load(Processor.class, loader).stream().count() == 1;
        } catch (ServiceConfigurationError anotherIsBroken) {
            return false;
        }
    }
}
