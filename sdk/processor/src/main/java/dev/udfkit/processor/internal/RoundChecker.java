package dev.udfkit.processor.internal;

import dev.udfkit.processor.internal.report.Mode;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Checks declarations in annotation processing rounds, for compilers that offer no trees. */
public final class RoundChecker {
    private final ProcessingEnvironment environment;
    private final Mode mode;
    private final RoundSources sources;

    /** Creates a checker with the value of the mode option, if it was given. */
    public RoundChecker(ProcessingEnvironment environment, @Nullable String mode) {
        this.environment = environment;
        this.sources = new RoundSources(environment);
        this.mode =
                Mode.parse(
                        mode,
                        error ->
                                environment
                                        .getMessager()
                                        .printMessage(Diagnostic.Kind.ERROR, error));
    }

    /** Notes the round's classes, and checks them all in the last, when generated types exist. */
    public void process(RoundEnvironment round) {
        sources.add(round);
        if (round.processingOver()) {
            Checker checker =
                    new Checker(
                            environment.getElementUtils(),
                            environment.getTypeUtils(),
                            sources,
                            mode);
            checker.checkDeclarations(checker.withMembers(sources.topLevelClasses()));
        }
    }
}
