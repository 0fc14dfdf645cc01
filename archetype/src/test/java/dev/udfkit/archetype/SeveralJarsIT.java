package dev.udfkit.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Projects of one group, from this kit and from its releases, on one real cluster. */
@Tag("slow")
class SeveralJarsIT {
    private static final String RELEASE = "0.1.0";
    private static final String RELEASE_COMMIT = "7f4a022";
    private static final String TALLIES_RELEASE = "0.2.0";
    private static final String TALLIES_RELEASE_COMMIT = "228690d";
    private static final int ROWS = 30_000;
    private static final Map<String, Long> MEDIAN = Map.of("Median", ROWS / 2 + 1L);

    private static Project added;
    private static Project released;
    private static StandaloneCluster cluster;

    @BeforeAll
    static void buildAndStart() throws Exception {
        Kit.installRelease(RELEASE_COMMIT);
        released = withMedian(RELEASE, "old", "com.acme");
        added = withMedian(Kit.VERSION, "added", "com.acme.added");
        cluster = new StandaloneCluster(withMedian(Kit.VERSION, "lib", "com.acme.lib").jar());
        cluster.start();
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void threeJarsServeOneQuery() throws Exception {
        GatewaySession session = new GatewaySession(cluster.gateway());
        session.run("CREATE FUNCTION lib_median AS 'com.acme.lib.Median'");
        session.run(function(added, "added_median", "com.acme.added.Median"));
        session.run(function(released, "old_median", "com.acme.Median"));
        session.run(numbers(999, 10_000));

        assertThat(
                        session.run(
                                "SELECT lib_median(n), added_median(-n), old_median(2 * n) FROM numbers"))
                .containsExactly("[500,-500,1000]");
    }

    @Test
    void theirModulesAllLoad() throws Exception {
        GatewaySession session = new GatewaySession(cluster.gateway());
        session.run("ADD JAR '" + added.jar() + "';\nADD JAR '" + released.jar() + "'");
        session.run("LOAD MODULE lib;\nLOAD MODULE added;\nLOAD MODULE `old`");
        session.run(numbers(999, 10_000));

        assertThat(
                        session.run(
                                "SELECT lib_median(n), added_median(-n), old_median(2 * n), mask_email('a@b') FROM numbers"))
                .containsExactly("[500,-500,1000,\"***@b\"]");
    }

    @Test
    void aProjectThatRaisesTheKitsVersionRestoresItsSavepoint() throws Exception {
        checkRestore(released, raised(released, RELEASE), "com.acme", MEDIAN);
    }

    @Test
    void soDoesOneWithTalliesAndASketch() throws Exception {
        Kit.installRelease(TALLIES_RELEASE_COMMIT);
        Map<String, Long> results =
                Map.of(
                        "Total", ROWS * (ROWS + 1L) / 2 + ROWS,
                        "Middle", ROWS / 2 + 1L + ROWS / 10,
                        "Seen", (long) ROWS);
        Project project = generate(TALLIES_RELEASE, "tallies");
        for (String name : results.keySet()) {
            project.write(
                    "src/main/java/com/acme/tallies/" + name + ".java",
                    Files.readString(Path.of("src/test/resources/stateful", name + ".java")));
        }
        build(project);

        checkRestore(project, raised(project, TALLIES_RELEASE), "com.acme.tallies", results);
    }

    @Test
    void aNewProjectRestoresItsSavepointUnderAnotherNameAndVersion() throws Exception {
        Project renamed = Project.copyOf(added.folder());
        renamed.edit("pom.xml", "<artifactId>added<", "<artifactId>renamed<");
        renamed.edit("pom.xml", "<version>1.0<", "<version>2.0<");
        checkRestore(added, renamed, "com.acme.added", MEDIAN);
    }

    private static Project raised(Project project, String release) throws IOException {
        Project raised = Project.copyOf(project.folder());
        raised.edit("pom.xml", "<version>" + release + "<", "<version>" + Kit.VERSION + "<");
        return raised;
    }

    /** The results are those of each class in the package, for the numbers up to {@link #ROWS}. */
    private static void checkRestore(
            Project before, Project after, String packageName, Map<String, Long> results)
            throws Exception {
        FileUtils.deleteDirectory(after.file("target").toFile());
        build(after);
        Path savepoints = Scratch.folder();
        String first = "before-" + packageName;
        String second = "after-" + packageName;

        GatewaySession session = new GatewaySession(cluster.gateway());
        session.run(numbers(ROWS, 500));
        String job = print(session, first, before, packageName, results.keySet());
        // By then the group has pages outside its accumulator.
        awaitRow(first, 1_000);
        session.run("SET 'execution.checkpointing.savepoint-dir' = '" + savepoints.toUri() + "'");
        String savepoint = onlyValue(session.run("STOP JOB '" + job + "' WITH SAVEPOINT"));

        session = new GatewaySession(cluster.gateway());
        session.run(numbers(ROWS, ROWS));
        session.run("SET 'execution.state-recovery.path' = '" + savepoint + "'");
        String unused = print(session, second, after, packageName, results.keySet());
        awaitRow(second, ROWS);

        assertThat(printed(second))
                .endsWith("+U[" + ROWS + ", " + List.copyOf(results.values()) + "]");
        assertThat(printed(second).get(0))
                .as("goes on from the last result before the stop")
                .isEqualTo(printed(first).get(printed(first).size() - 1).replace("+U", "-U"));
    }

    /** Starts a job that prints the number of rows and the result of each class. */
    private static String print(
            GatewaySession session,
            String label,
            Project project,
            String packageName,
            Set<String> classes)
            throws Exception {
        List<String> calls = new ArrayList<>();
        for (String name : classes) {
            session.run(function(project, "f_" + name, packageName + "." + name));
            calls.add("f_" + name + "(n)");
        }
        session.run(
                "CREATE TABLE results (c BIGINT, r ARRAY<BIGINT>) WITH ('connector' = 'print', 'print-identifier' = '%s')"
                        .formatted(label));
        return onlyValue(
                session.run(
                        "INSERT INTO results SELECT COUNT(*), ARRAY" + calls + " FROM numbers"));
    }

    private static void awaitRow(String label, int count) throws Exception {
        for (int attempt = 0; attempt < 600; attempt++) {
            if (printed(label).stream().anyMatch(row -> row.startsWith("+U[" + count + ","))) {
                return;
            }
            Thread.sleep(200);
        }
        throw new AssertionError(
                "No row " + count + " from " + label + ": " + cluster.jobManager().get("/jobs"));
    }

    private static List<String> printed(String label) throws IOException {
        return Pattern.compile(Pattern.quote(label) + "> (.*])")
                .matcher(Files.readString(cluster.log()))
                .results()
                .map(row -> row.group(1))
                .toList();
    }

    private static String onlyValue(List<String> rows) {
        assertThat(rows).hasSize(1);
        return rows.get(0).replaceAll("^\\[\"|\"]$", "");
    }

    private static String function(Project project, String name, String className)
            throws IOException {
        return "CREATE FUNCTION %s AS '%s' USING JAR '%s'"
                .formatted(name, className, project.jar().toString().replace("'", "''"));
    }

    private static String numbers(int rows, int perSecond) {
        return """
               CREATE TABLE numbers (n BIGINT) WITH ('connector' = 'datagen', 'rows-per-second' = '%d',
                 'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '%d')
               """
                .formatted(perSecond, rows);
    }

    private static Project generate(String kit, String name) throws Exception {
        Path parent = Scratch.folder();
        Kit.generate(
                        kit,
                        parent,
                        "-B",
                        "-DgroupId=com.acme",
                        "-DartifactId=" + name,
                        "-Dversion=1.0")
                .succeeds();
        return new Project(parent.resolve(name));
    }

    /** Generates a project with every default, which must give that package. */
    private static Project withMedian(String kit, String name, String packageName)
            throws Exception {
        Project project = generate(kit, name);
        String sources = "src/main/java/" + packageName.replace('.', '/');
        assertThat(project.file(sources + "/Words.java")).exists();
        project.write(
                sources + "/Median.java",
                """
                package %s;

                import dev.udfkit.sdk.SqlFunction;
                import dev.udfkit.sdk.ordered.*;

                @SqlFunction(name = "%s_median")
                public class Median extends OrderedAggregate<Long, Long> {
                    @Override
                    protected Long compute(OrderedValues<Long> values) {
                        return values.get(values.size() / 2);
                    }
                }
                """
                        .formatted(packageName, name));
        build(project);
        return project;
    }

    private static void build(Project project) throws Exception {
        project.mvn("package", "-Dmaven.test.skip", "-Dflink.version=" + Kit.FLINK_VERSION)
                .succeeds();
    }
}
