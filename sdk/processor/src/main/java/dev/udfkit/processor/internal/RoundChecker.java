package dev.udfkit.processor.internal;

import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.Mode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Checks declarations in annotation processing rounds, for compilers that offer no trees. */
public final class RoundChecker implements Sources {
    private final ProcessingEnvironment environment;
    private final Mode mode;
    private final Set<String> topLevelClasses = new LinkedHashSet<>();

    /** Creates a checker with the value of the mode option, if it was given. */
    public RoundChecker(ProcessingEnvironment environment, @Nullable String mode) {
        this.environment = environment;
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
        for (TypeElement type : ElementFilter.typesIn(round.getRootElements())) {
            topLevelClasses.add(type.getQualifiedName().toString());
        }
        if (round.processingOver()) {
            Elements elements = environment.getElementUtils();
            List<TypeElement> classes =
                    topLevelClasses.stream()
                            .map(elements::getTypeElement)
                            .filter(Objects::nonNull)
                            .collect(Collectors.toList());
            Checker checker = new Checker(elements, environment.getTypeUtils(), this, mode);
            checker.checkDeclarations(checker.withMembers(classes));
        }
    }

    @Override
    public @Nullable Trees trees() {
        return null;
    }

    @Override
    public boolean contains(Element element) {
        return declarationsAround(Location.of(element)).stream()
                .anyMatch(
                        outer ->
                                outer instanceof TypeElement
                                        && topLevelClasses.contains(
                                                Mirrors.nameOf((TypeElement) outer)));
    }

    @Override
    public boolean hasErrors(Element element) {
        List<Element> parts = new ArrayList<>(element.getEnclosedElements());
        if (element instanceof ExecutableElement) {
            parts.addAll(((ExecutableElement) element).getParameters());
        }
        return element.getAnnotationMirrors().stream()
                        .anyMatch(
                                annotation ->
                                        annotation == null
                                                || annotation.getAnnotationType().getKind()
                                                        == TypeKind.ERROR)
                || parts.stream().anyMatch(this::hasErrors);
    }

    @Override
    public void print(Diagnostic.Kind kind, String message, Location location) {
        environment.getMessager().printMessage(kind, message, location.element());
    }
}
