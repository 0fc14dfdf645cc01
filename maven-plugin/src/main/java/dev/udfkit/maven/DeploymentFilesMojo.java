package dev.udfkit.maven;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code functions.sql} and {@code functions.md} beside the packaged jar, for its classes
 * with {@code @SqlFunction}. List it after the plugin that shades the jar.
 */
@Mojo(
        name = "deployment-files",
        defaultPhase = LifecyclePhase.PACKAGE,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class DeploymentFilesMojo extends RunnerMojo {
    /** The jar to describe; by default the one that this build has packaged. */
    @Parameter(property = "udfkit.jar")
    private @Nullable File jar;

    /** The path or URI where Flink will find the jar; by default where it is now. */
    @Parameter(property = "udfkit.jarLocation")
    private @Nullable String jarLocation;

    /** {@code temporary}, {@code catalog} or {@code system}. */
    @Parameter(property = "udfkit.functionKind", defaultValue = "temporary")
    private String functionKind = "";

    /** Called by Maven. */
    public DeploymentFilesMojo() {}

    @Override
    void run() throws MojoExecutionException, MojoFailureException {
        if (project.getPackaging().equals("pom") && jar == null) {
            return;
        }
        Path packaged =
                Optional.ofNullable(jar)
                        .map(File::toPath)
                        .or(() -> packagedJar(project))
                        .filter(Files::isRegularFile)
                        .orElseThrow(
                                () ->
                                        new MojoFailureException(
                                                "There is no jar to describe. Run the goal after the jar is built, as in: mvn package udfkit:deployment-files"));
        RunnerProcess runner = runnerFor(List.of(project));
        runner.addModule(
                project.getArtifactId(),
                packaged,
                packaged,
                runner.librariesOf(project),
                List.of());
        runner.set(
                "udfkit.jarLocation",
                typed("udfkit.jarLocation")
                        .orElse(jarLocation == null ? packaged.toString() : jarLocation));
        runner.set("udfkit.functionKind", functionKind);
        runner.run("deployment-files", getLog());
        getLog().info("Wrote functions.sql and functions.md to " + packaged.getParent());
    }
}
