package dev.udfkit.processor.internal;

import dev.udfkit.processor.internal.generator.FunctionWriter;
import dev.udfkit.processor.internal.methods.MethodFunction;
import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.UnresolvedException;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Mode;
import dev.udfkit.processor.internal.report.Problem;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.KnownTypes;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Generates the function for each annotated method, whatever the checker's mode.
 *
 * <p>A method with an error is tried again in each round, and reported in the last. Another
 * processor may yet supply a class that it names or, like Lombok, the getters of one.
 */
public final class FunctionGenerator {
    private final ProcessingEnvironment environment;
    private final RoundSources sources;
    private final Reporter reporter;

    /** By name, since an element does not outlive its round. */
    private final Set<String> unfinishedClasses = new LinkedHashSet<>();

    private final Set<String> finishedMethods = new HashSet<>();

    public FunctionGenerator(ProcessingEnvironment environment) {
        this.environment = environment;
        this.sources = new RoundSources(environment);
        this.reporter = new Reporter(sources, Mode.ON);
    }

    public void process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        sources.add(round);
        for (TypeElement annotation : annotations) {
            if (annotation.getQualifiedName().contentEquals(Names.SQL_FUNCTION)) {
                for (Element annotated : round.getElementsAnnotatedWith(annotation)) {
                    if (annotated.getKind() == ElementKind.METHOD) {
                        unfinishedClasses.add(Mirrors.nameOf(Mirrors.ownerOf(annotated)));
                    }
                }
            }
        }
        if (!unfinishedClasses.isEmpty()) {
            generateAll(round.processingOver());
        }
    }

    private void generateAll(boolean isLastRound) {
        Mirrors mirrors = new Mirrors(environment.getElementUtils(), environment.getTypeUtils());
        KnownTypes known = new KnownTypes(mirrors);
        for (String name : new ArrayList<>(unfinishedClasses)) {
            TypeElement owner = Objects.requireNonNull(mirrors.find(name));
            try {
                if (generateIn(owner, mirrors, known, isLastRound)) {
                    unfinishedClasses.remove(name);
                }
            } catch (UnresolvedException inAnAnnotation) {
                // The class stays unfinished, and the compiler reports what no round resolves.
            } catch (IOException | RuntimeException | StackOverflowError failure) {
                unfinishedClasses.remove(name);
                sources.print(
                        Diagnostic.Kind.ERROR,
                        "udfkit could not generate the functions of " + name + ": " + failure,
                        Location.of(owner));
            }
        }
    }

    /** Returns whether every annotated method of the class now has its function. */
    private boolean generateIn(
            TypeElement owner, Mirrors mirrors, KnownTypes known, boolean isLastRound)
            throws IOException {
        boolean finished = true;
        for (List<FunctionMethod> methods : MethodFunction.groupsIn(owner)) {
            FunctionMethod method = methods.get(0);
            String key = Mirrors.nameOf(owner) + "." + method.javaName();
            if (finishedMethods.contains(key)) {
                continue;
            }
            try {
                MethodFunction function = MethodFunction.read(methods, mirrors, sources, known);
                if (function.isValid()) {
                    write(function, mirrors);
                    finishedMethods.add(key);
                } else if (isLastRound) {
                    for (Problem problem : function.problems()) {
                        if (problem.isError()) {
                            reporter.refuse(problem, method.element());
                        }
                    }
                }
            } catch (UnresolvedException inThisMethod) {
                // That must not hold up the other methods, whose functions a source may name.
            }
            finished &= finishedMethods.contains(key);
        }
        return finished;
    }

    private void write(MethodFunction function, Mirrors mirrors) throws IOException {
        FunctionMethod method = function.method();
        String source = FunctionWriter.write(function, mirrors);
        // Gradle stays incremental only if a generated file has exactly one origin.
        try (Writer file =
                environment
                        .getFiler()
                        .createSourceFile(method.generatedClass(mirrors), method.owner())
                        .openWriter()) {
            file.write(source);
        } catch (FilerException nameIsTaken) {
            reporter.refuse(
                    FindingKind.DUPLICATE_NAME.at(
                            method.element(),
                            "The function for "
                                    + method
                                    + " would be the class "
                                    + method.generatedName()
                                    + ", which this compilation has already.",
                            "Rename the method or that class. If an earlier build has generated it, clean the build."),
                    method.element());
        }
    }
}
