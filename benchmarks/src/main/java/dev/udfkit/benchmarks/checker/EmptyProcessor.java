package dev.udfkit.benchmarks.checker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** The peer: an annotation processor that does nothing, and so costs only javac's own rounds. */
public final class EmptyProcessor extends AbstractProcessor {

    /** Writes the service file and returns the class path entry that holds it. */
    static Path register(Path directory) throws IOException {
        Path entry = directory.resolve("empty-processor");
        Files.writeString(
                Files.createDirectories(entry.resolve("META-INF/services"))
                        .resolve(Processor.class.getName()),
                EmptyProcessor.class.getName());
        return entry;
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        return false;
    }
}
