package dev.udfkit.processor.internal.named;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.tools.StandardLocation.CLASS_OUTPUT;

import dev.udfkit.processor.internal.model.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Writes the list of classes with {@code @SqlFunction}, for the sdk's module. It holds class names
 * alone, as a service file does, so that shading merges and relocates it.
 */
public final class FunctionIndex {
    static final String ANNOTATION = Names.SDK + "SqlFunction";
    private static final String PATH = "META-INF/services/" + ANNOTATION;

    private final ProcessingEnvironment environment;
    private final Set<String> compiled = new HashSet<>();
    private final Set<String> entries = new TreeSet<>();

    public FunctionIndex(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    /** Notes the round's classes, and writes the list in the last. */
    public void process(RoundEnvironment round) {
        TypeElement annotation = environment.getElementUtils().getTypeElement(ANNOTATION);
        if (annotation == null) {
            return;
        }
        addNames(round.getRootElements(), compiled);
        addNames(round.getElementsAnnotatedWith(annotation), entries);
        if (round.processingOver()) {
            Optional<byte[]> earlier = readOutput(PATH);
            earlier.map(bytes -> new String(bytes, UTF_8).lines())
                    .orElseGet(Stream::empty)
                    .filter(this::isUntouched)
                    .forEach(entries::add);
            if (earlier.isPresent() || !entries.isEmpty()) {
                write();
            }
        }
    }

    private void addNames(Set<? extends Element> elements, Set<String> names) {
        for (TypeElement type : ElementFilter.typesIn(elements)) {
            names.add(environment.getElementUtils().getBinaryName(type).toString());
        }
    }

    /** Whether a class of an earlier build is still there, and no part of this one. */
    private boolean isUntouched(String className) {
        return compiled.stream()
                        .noneMatch(
                                name -> className.equals(name) || className.startsWith(name + "$"))
                && readOutput(className.replace('.', '/') + ".class").isPresent();
    }

    private Optional<byte[]> readOutput(String path) {
        try (InputStream bytes =
                environment.getFiler().getResource(CLASS_OUTPUT, "", path).openInputStream()) {
            return Optional.of(bytes.readAllBytes());
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    private void write() {
        try (OutputStream file =
                environment.getFiler().createResource(CLASS_OUTPUT, "", PATH).openOutputStream()) {
            for (String entry : entries) {
                file.write((entry + "\n").getBytes(UTF_8));
            }
        } catch (IOException e) {
            environment
                    .getMessager()
                    .printMessage(Diagnostic.Kind.ERROR, "udfkit cannot write " + PATH + ": " + e);
        }
    }
}
