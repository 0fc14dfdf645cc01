package dev.udfkit.maven;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** What the goals share: the build, and a runner on the right Flink. */
@SuppressWarnings("NullAway.Init") // Maven fills the fields.
abstract class RunnerMojo extends AbstractMojo {
    @Parameter(defaultValue = "${session}", readonly = true)
    MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true)
    MavenProject project;

    @Parameter(defaultValue = "${plugin}", readonly = true)
    private PluginDescriptor plugin;

    @Inject private RepositorySystem repositories;

    /**
     * The Flink to run on; by default the project's own, or else the newest that udfkit knows. On
     * the command line it is {@code -Dflink.version}.
     */
    @Parameter private @Nullable String flinkVersion;

    /** Skips the goal. */
    @Parameter(property = "udfkit.skip")
    private boolean skip;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipped.");
        } else {
            run();
        }
    }

    abstract void run() throws MojoExecutionException, MojoFailureException;

    final RunnerProcess runnerFor(List<MavenProject> projects) throws MojoFailureException {
        String asked = typed(FlinkChoice.PROPERTY).orElse(flinkVersion);
        List<Artifact> dependencies =
                projects.stream().flatMap(each -> each.getArtifacts().stream()).collect(toList());
        return new RunnerProcess(runnerOn(FlinkChoice.of(asked, dependencies, getLog()::warn)));
    }

    /** The runner's class path. */
    final List<Path> runnerOn(String flink) throws MojoFailureException {
        return resolver().runner(plugin.getVersion(), flink);
    }

    final Resolver resolver() {
        return new Resolver(repositories, session, project);
    }

    /** A property from the command line. A pom may have one of the same name for its own use. */
    final Optional<String> typed(String property) {
        return Optional.ofNullable(session.getUserProperties().getProperty(property));
    }

    /** The jar that this build has packaged. Of several, the largest has the libraries. */
    static Optional<Path> packagedJar(MavenProject project) {
        return Stream.concat(
                        Stream.of(project.getArtifact()), project.getAttachedArtifacts().stream())
                .filter(
                        artifact ->
                                !String.valueOf(artifact.getClassifier())
                                        .matches(".*(sources|javadoc|tests)"))
                .map(Artifact::getFile)
                .filter(file -> file != null && file.isFile() && file.getName().endsWith(".jar"))
                .max(Comparator.comparingLong(File::length))
                .map(File::toPath);
    }
}
