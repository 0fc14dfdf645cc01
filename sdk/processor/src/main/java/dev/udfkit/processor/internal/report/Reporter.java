package dev.udfkit.processor.internal.report;

import com.sun.source.util.TreePath;
import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Sources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Collects the problems of one class at a time and prints those that are new, not suppressed, and
 * not the consequence of an ordinary compile error.
 */
public final class Reporter {
    private static final String SUPPRESS_ALL = "udfkit";

    private final Sources sources;
    private final Mode mode;
    private final List<Problem> pending = new ArrayList<>();
    private final Set<List<Object>> printed = new HashSet<>();

    public Reporter(Sources sources, Mode mode) {
        this.sources = sources;
        this.mode = mode;
    }

    public void report(Problem problem) {
        pending.add(problem);
    }

    /** Prints the problems found in {@code checked}. Those in class files stand on it instead. */
    public void flush(TypeElement checked) {
        if (pending.isEmpty()) {
            return;
        }
        if (Mirrors.superclasses(checked).stream().noneMatch(sources::hasErrors)) {
            for (Problem problem : pending) {
                print(problem, checked);
            }
        }
        discard();
    }

    /** Prints why a method gets no function. Silencing that would leave the jar without it. */
    public void refuse(Problem problem, Element method) {
        Location location =
                sources.contains(problem.location().element())
                        ? problem.location()
                        : Location.of(method);
        if (printed.add(List.of(location.element(), problem.text()))) {
            sources.print(Diagnostic.Kind.ERROR, problem.finding().id(), problem.text(), location);
        }
    }

    public void discard() {
        pending.clear();
    }

    /** Says that a class went unchecked. Our fault fails a build only in strict mode. */
    public void skipped(TypeElement type, Throwable failure) {
        if (sources.contains(type) && !isSuppressed(SUPPRESS_ALL, Location.of(type))) {
            sources.print(
                    mode == Mode.STRICT ? Diagnostic.Kind.ERROR : Diagnostic.Kind.NOTE,
                    "udfkit could not check "
                            + type
                            + ": "
                            + failure
                            + ". That is a fault in udfkit. @SuppressWarnings(\"udfkit\") on the class silences it.",
                    Location.of(type));
        }
    }

    private void print(Problem problem, TypeElement checked) {
        Location location = problem.location();
        if (location.path() == null && !sources.contains(location.element())) {
            location = Location.of(checked);
        }
        FindingKind finding = problem.finding();
        if (isSuppressed(finding.id(), location)
                || isSuppressed(finding.id(), Location.of(checked))
                || sources.hasErrors(location.element())) {
            return;
        }
        TreePath path = location.path();
        if (printed.add(
                List.of(
                        path == null ? location.element() : path.getLeaf(),
                        finding,
                        problem.text()))) {
            sources.print(
                    mode == Mode.STRICT ? Diagnostic.Kind.ERROR : finding.severity(),
                    finding.id(),
                    problem.text(),
                    location);
        }
    }

    private boolean isSuppressed(String name, Location location) {
        for (Element declaration : sources.declarationsAround(location)) {
            Annotation suppression = Annotation.on(declaration, SuppressWarnings.class.getName());
            List<String> names = suppression == null ? null : suppression.strings("value");
            if (names != null && (names.contains(name) || names.contains(SUPPRESS_ALL))) {
                return true;
            }
        }
        return false;
    }
}
