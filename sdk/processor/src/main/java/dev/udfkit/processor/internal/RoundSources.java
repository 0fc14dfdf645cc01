package dev.udfkit.processor.internal;

import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Sources;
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
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The sources of a compilation, as the rounds of annotation processing show them. */
final class RoundSources implements Sources {
    private final ProcessingEnvironment environment;
    private final Set<String> topLevelClasses = new LinkedHashSet<>();

    RoundSources(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    void add(RoundEnvironment round) {
        for (TypeElement type : ElementFilter.typesIn(round.getRootElements())) {
            topLevelClasses.add(Mirrors.nameOf(type));
        }
    }

    List<TypeElement> topLevelClasses() {
        return topLevelClasses.stream()
                .map(environment.getElementUtils()::getTypeElement)
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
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
