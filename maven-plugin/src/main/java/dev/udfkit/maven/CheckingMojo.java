package dev.udfkit.maven;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The options of both goals that check functions. The runner validates most of them. */
abstract class CheckingMojo extends RunnerMojo {
    /**
     * The folder for {@code report.html} and the other reports; by default {@code target/udfkit}.
     */
    @Parameter(property = "udfkit.reports")
    private @Nullable String reports;

    /**
     * What the cluster has besides Flink: jars, folders of jars and Maven coordinates, between
     * commas.
     */
    @Parameter(property = "udfkit.libraries")
    private @Nullable String libraries;

    /** Folders and jars of sources, between commas, in which to show the lines that never ran. */
    @Parameter(property = "udfkit.sources")
    private @Nullable String sources;

    /** Checks only these classes and packages, between commas. */
    @Parameter(property = "udfkit.only")
    private @Nullable String only;

    /** Lists these classes and packages, and does not run them. */
    @Parameter(property = "udfkit.except")
    private @Nullable String except;

    /**
     * Runs these classes and packages though they reach the network or a process, or change files.
     */
    @Parameter(property = "udfkit.allow")
    private @Nullable String allow;

    /** The packages of your own code, between commas; by default those near each function's. */
    @Parameter(property = "udfkit.ownPackages")
    private @Nullable String ownPackages;

    /** Laws and kinds of advice, between commas, that no function is held to. */
    @Parameter(property = "udfkit.ignoring")
    private @Nullable String ignoring;

    /** Also runs each function in real jobs, in every plan that it can serve. */
    @Parameter(property = "udfkit.onCluster")
    private @Nullable String onCluster;

    /** {@code KEY=VALUE} pairs, between commas, for {@code getJobParameter}. */
    @Parameter(property = "udfkit.jobParameters")
    private @Nullable String jobParameters;

    /** A file of known findings, which fail no build, and of settings for single functions. */
    @Parameter(property = "udfkit.baseline")
    private @Nullable String baseline;

    /** Writes this run's findings into the baseline. */
    @Parameter(property = "udfkit.record")
    private @Nullable String record;

    /**
     * The mildest verdict that fails the build: {@code wrong}, {@code crash}, {@code fragile},
     * {@code inconclusive} (the default) or {@code advice}.
     */
    @Parameter(property = "udfkit.failOn")
    private @Nullable String failOn;

    /** Seconds for each function; by default 120, or 600 on the cluster. */
    @Parameter(property = "udfkit.timeout")
    private @Nullable String timeout;

    /** The heap of a JVM that runs functions; by default {@code 1g}. */
    @Parameter(property = "udfkit.memory")
    private @Nullable String memory;

    /** The Java of the cluster, for the jar check; by default Maven's. */
    @Parameter(property = "udfkit.javaVersion")
    private @Nullable String javaVersion;

    /** The released version to compare with: a jar, or its Maven coordinates. */
    @Parameter(property = "udfkit.against")
    private @Nullable String against;

    /** The Flink that the released version runs on, if that is another one. */
    @Parameter(property = "udfkit.againstFlink")
    private @Nullable String againstFlink;

    /** Checks a jar, or a folder of classes, that the build knows nothing about. */
    final void check(Path jar) throws MojoExecutionException, MojoFailureException {
        String name = String.valueOf(jar.getFileName());
        List<Path> roots = sourceRoots();
        roots.add(jar.resolveSibling(name.replaceFirst("(\\.jar)?$", "-sources.jar")));
        List<Path> provided = clusterLibraries();
        RunnerProcess runner = runnerFor(session.getProjects());
        runner.addModule(name, jar, Files.isDirectory(jar) ? null : jar, provided, roots);
        addReleased(runner, provided, jar);
        start(runner, name, provided);
    }

    final void check(List<MavenProject> projects)
            throws MojoExecutionException, MojoFailureException {
        List<Path> provided = clusterLibraries();
        RunnerProcess runner = runnerFor(projects);
        for (MavenProject module : projects) {
            Path classes = Path.of(module.getBuild().getOutputDirectory());
            if (Files.isDirectory(classes)) {
                List<Path> classPath = new ArrayList<>(runner.librariesOf(module));
                classPath.addAll(provided);
                List<Path> roots = sourceRoots();
                module.getCompileSourceRoots().stream().map(Path::of).forEach(roots::add);
                // Their plugins do not always tell Maven.
                Stream.of("kotlin", "scala")
                        .map(
                                language ->
                                        module.getBasedir()
                                                .toPath()
                                                .resolve("src/main/" + language))
                        .forEach(roots::add);
                runner.addModule(
                        module.getArtifactId(),
                        classes,
                        packagedJar(module).orElse(null),
                        classPath,
                        roots);
            }
        }
        List<Path> jars =
                projects.stream().flatMap(module -> packagedJar(module).stream()).collect(toList());
        if (jars.isEmpty() && (against != null || againstFlink != null)) {
            throw new MojoFailureException(
                    "A comparison needs the jar as it ships, since shading moves the classes that a savepoint names. Put package before the goal.");
        }
        List<Path> ofTheProject = new ArrayList<>(provided);
        projects.forEach(module -> ofTheProject.addAll(runner.librariesOf(module)));
        addReleased(runner, ofTheProject, jars.size() == 1 ? jars.get(0) : null);
        runner.set("otherModules", projects.size() < session.getAllProjects().size());
        start(runner, project.getArtifactId(), provided);
    }

    final boolean hasProject() {
        return project.getFile() != null;
    }

    private void start(RunnerProcess runner, String title, List<Path> provided)
            throws MojoExecutionException, MojoFailureException {
        // Such as the seed, which only the testkit knows of.
        session.getUserProperties().stringPropertyNames().stream()
                .filter(key -> key.startsWith("udfkit."))
                .forEach(key -> runner.set(key, typed(key).orElse(null)));
        String byDefault =
                hasProject() ? project.getBuild().getDirectory() + "/udfkit" : "udfkit-report";
        runner.set("title", title);
        runner.setPaths("clusterLibraries", provided);
        runner.set("udfkit.reports", Locations.of(reports == null ? byDefault : reports));
        runner.set("udfkit.only", only);
        runner.set("udfkit.except", except);
        runner.set("udfkit.allow", allow);
        runner.set("udfkit.ownPackages", ownPackages);
        runner.set("udfkit.ignoring", ignoring);
        runner.set("udfkit.onCluster", onCluster);
        runner.set("udfkit.jobParameters", jobParameters);
        runner.set("udfkit.failOn", failOn);
        runner.set("udfkit.baseline", baseline == null ? null : Locations.of(baseline));
        runner.set("udfkit.record", record);
        runner.set("udfkit.timeout", timeout);
        runner.set("udfkit.memory", memory);
        runner.set("udfkit.javaVersion", javaVersion);
        runner.run("check", getLog());
    }

    /** With only another Flink, the jar is compared with itself. */
    private void addReleased(RunnerProcess runner, List<Path> libraries, @Nullable Path itself)
            throws MojoFailureException {
        if (against == null && againstFlink == null) {
            return;
        } else if (against == null && itself == null) {
            throw new MojoFailureException(
                    "This build has several jars, so name the released one with -Dudfkit.against.");
        }
        List<Path> jars =
                against == null
                        ? List.of(requireNonNull(itself))
                        : Locations.released(
                                against,
                                coordinates -> resolver().artifact(coordinates, "udfkit.against"));
        runner.set("released.name", jars.get(0).getFileName());
        runner.set("released.classes", jars.get(0));
        runner.setPaths(
                "released.libraries",
                Stream.concat(jars.stream().skip(1), libraries.stream()).collect(toList()));
        if (againstFlink != null) {
            String flink =
                    FlinkChoice.requireSupported("udfkit.againstFlink", againstFlink.strip());
            runner.set("udfkit.againstFlink", flink);
            runner.setPaths("released.runner", runnerOn(flink));
        }
    }

    private List<Path> clusterLibraries() throws MojoFailureException {
        return Locations.libraries(
                libraries, coordinates -> resolver().artifact(coordinates, "udfkit.libraries"));
    }

    private List<Path> sourceRoots() throws MojoFailureException {
        List<Path> roots = new ArrayList<>();
        for (String root : Locations.split(sources)) {
            roots.add(Locations.existing("udfkit.sources", root));
        }
        return roots;
    }
}
