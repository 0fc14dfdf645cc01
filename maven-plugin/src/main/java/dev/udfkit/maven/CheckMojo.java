package dev.udfkit.maven;

import java.util.Optional;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Compiles the project and checks every function in its modules, or checks the jar that {@code
 * -Dudfkit.jar} names. It runs the functions' code.
 */
@Mojo(
        name = "check",
        aggregator = true,
        requiresProject = false,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class CheckMojo extends CheckingMojo {
    private static final String JAR = "udfkit.jar";

    /** Called by Maven. */
    public CheckMojo() {}

    @Override
    void run() throws MojoExecutionException, MojoFailureException {
        Optional<String> jar = typed(JAR);
        if (jar.isPresent()) {
            check(Locations.existing(JAR, jar.get()));
        } else if (hasProject()) {
            check(session.getProjects());
        } else {
            throw new MojoFailureException(
                    "There is no pom.xml here. Run the command in a Maven project, or name a jar with -Dudfkit.jar=FILE.");
        }
    }
}
