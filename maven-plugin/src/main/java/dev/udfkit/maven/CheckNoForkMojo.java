package dev.udfkit.maven;

import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** {@code check} for an execution in a pom: it takes one module as this build has left it. */
@Mojo(
        name = "check-no-fork",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class CheckNoForkMojo extends CheckingMojo {
    /** Called by Maven. */
    public CheckNoForkMojo() {}

    @Override
    void run() throws MojoExecutionException, MojoFailureException {
        if (!project.getPackaging().equals("pom")) {
            check(List.of(project));
        }
    }
}
