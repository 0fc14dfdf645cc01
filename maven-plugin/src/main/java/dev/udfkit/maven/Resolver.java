package dev.udfkit.maven;

import static java.util.stream.Collectors.toList;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Fetches artifacts, with all that they need to run, from the build's repositories. */
final class Resolver {
    private final RepositorySystem system;
    private final MavenSession session;
    private final List<RemoteRepository> repositories;

    Resolver(RepositorySystem system, MavenSession session, MavenProject project) {
        this.system = system;
        this.session = session;
        repositories =
                Stream.concat(
                                project.getRemotePluginRepositories().stream(),
                                project.getRemoteProjectRepositories().stream())
                        .distinct()
                        .collect(toList());
    }

    /** The testkit gets all of Flink from one artifact, whose version therefore picks it. */
    List<Path> runner(String version, String flink) throws MojoFailureException {
        try {
            return resolve(
                    "dev.udfkit:udfkit-runner:" + version,
                    List.of(
                            new Dependency(
                                    new DefaultArtifact(
                                            "org.apache.flink:flink-table-test-utils:" + flink),
                                    "")));
        } catch (DependencyResolutionException e) {
            throw new MojoFailureException(
                    String.format(
                            "Cannot fetch Flink %s and udfkit's runner. If there is no such release of Apache Flink, name one with -D%s.%n%s",
                            flink, FlinkChoice.PROPERTY, e.getMessage()));
        }
    }

    /** Its own jar is the first. */
    List<Path> artifact(String coordinates, String option) throws MojoFailureException {
        try {
            return resolve(coordinates, List.of());
        } catch (DependencyResolutionException e) {
            throw new MojoFailureException(
                    String.format(
                            "Cannot fetch %s, which %s names.%n%s",
                            coordinates, option, e.getMessage()));
        }
    }

    private List<Path> resolve(String coordinates, List<Dependency> managed)
            throws DependencyResolutionException {
        CollectRequest collect =
                new CollectRequest(
                        List.of(new Dependency(new DefaultArtifact(coordinates), "runtime")),
                        managed,
                        repositories);
        return system
                .resolveDependencies(
                        session.getRepositorySession(), new DependencyRequest(collect, null))
                .getArtifactResults()
                .stream()
                .map(result -> result.getArtifact().getFile().toPath())
                .collect(toList());
    }
}
