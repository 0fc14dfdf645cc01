package dev.udfkit.processor.internal;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * Checks the declarations of classes that some compiler has already built. It runs none of them.
 */
public final class CompiledChecker implements Sources {
    private final Findings findings;
    private @Nullable TypeElement current;
    private String currentName = "";

    private CompiledChecker(Findings findings) {
        this.findings = findings;
    }

    /** Receives each message, with the name of the class that was being checked. */
    public interface Findings {
        void add(String className, Diagnostic.Kind kind, String finding, String text);
    }

    /**
     * Reads the classes through javac.
     *
     * @param classPath the classes, their libraries and Flink
     * @param classNames binary names, without base classes: those are checked through the others
     */
    public static void check(
            JavaCompiler javac, List<Path> classPath, List<String> classNames, Findings findings)
            throws IOException {
        try (StandardJavaFileManager files =
                javac.getStandardFileManager(ignored -> {}, null, null)) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            // Or javac would look on the class path for sources, and for plugins to start.
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
            // With -parameters, javac also keeps the names that it reads.
            List<String> options = List.of("-proc:none", "-parameters");
            JavacTask task =
                    (JavacTask) javac.getTask(null, files, ignored -> {}, options, null, null);
            new CompiledChecker(findings).check(task, classNames);
        }
    }

    private void check(JavacTask task, List<String> classNames) {
        Checker checker = new Checker(task.getElements(), task.getTypes(), this, Mode.ON);
        for (String name : classNames) {
            TypeElement nested = task.getElements().getTypeElement(name.replace('$', '.'));
            TypeElement type = nested != null ? nested : task.getElements().getTypeElement(name);
            current = type;
            currentName = name;
            if (type != null) {
                checker.checkDeclarations(List.of(type));
            }
        }
    }

    @Override
    public @Nullable Trees trees() {
        return null;
    }

    /** Only the current class, so that each subclass gets the findings that it inherits. */
    @Override
    public boolean contains(Element element) {
        return declarationsAround(Location.of(element)).contains(current);
    }

    @Override
    public boolean hasErrors(Element element) {
        return false;
    }

    @Override
    public void print(Diagnostic.Kind kind, String message, Location location) {
        print(kind, "", message, location);
    }

    @Override
    public void print(Diagnostic.Kind kind, String finding, String text, Location location) {
        findings.add(currentName, kind, finding, text);
    }
}
