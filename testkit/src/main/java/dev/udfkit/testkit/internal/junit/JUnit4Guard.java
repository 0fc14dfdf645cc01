package dev.udfkit.testkit.internal.junit;

import dev.udfkit.testkit.internal.core.text.Manual;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;

/**
 * Fails a run that would skip JUnit 4 tests in silence.
 *
 * <p>The testkit brings JUnit 5, so Surefire moves to the JUnit Platform, where only the vintage
 * engine runs JUnit 4. The testkit cannot bring that engine too: it crashes unless its version is
 * that of the project's own JUnit 5.
 */
public final class JUnit4Guard implements LauncherDiscoveryListener {
    private static final String VINTAGE_ENGINE = "org/junit/vintage/engine/VintageTestEngine.class";
    private static final Set<String> MARKS = Set.of("org.junit.Test", "org.junit.runner.RunWith");

    /** Called by JUnit's service loader. */
    public JUnit4Guard() {}

    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
        if (getClass().getClassLoader().getResource(VINTAGE_ENGINE) != null) {
            return;
        }
        for (ClassSelector selected : request.getSelectorsByType(ClassSelector.class)) {
            if (isJUnit4(selected.getJavaClass())) {
                throw new IllegalStateException(
                        selected.getClassName()
                                + " is a JUnit 4 test, and would be skipped now that udfkit-testkit has"
                                + " brought JUnit 5. Add the test dependency"
                                + " org.junit.vintage:junit-vintage-engine:"
                                + ClassSelector.class
                                        .getPackage()
                                        .getImplementationVersion()
                                        .replaceFirst("^1", "5")
                                + " to run both. "
                                + Manual.see("projects.md#add-the-testkit"));
            }
        }
    }

    private static boolean isJUnit4(Class<?> type) {
        return Stream.<AnnotatedElement>concat(Stream.of(type), Stream.of(type.getMethods()))
                .flatMap(element -> Stream.of(element.getAnnotations()))
                .map(Annotation::annotationType)
                .anyMatch(mark -> MARKS.contains(mark.getName()));
    }
}
