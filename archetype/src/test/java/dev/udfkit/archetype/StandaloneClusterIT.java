package dev.udfkit.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The generated project's jar and script on a real cluster, through the SQL Gateway. */
@Tag("slow")
class StandaloneClusterIT {
    private static Project project;
    private static StandaloneCluster cluster;

    @BeforeAll
    static void buildAndStart() throws Exception {
        project = Project.verified();
        cluster = new StandaloneCluster();
        cluster.start();
        assertThat(cluster.jobManager().get("/overview").get("flink-version").asText())
                .isEqualTo(Kit.FLINK_VERSION);
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void theScriptServesARetractingTwoPhaseQuery() throws Exception {
        GatewaySession session = new GatewaySession(cluster.gateway());
        session.run(Files.readString(project.file("target/functions.sql")));
        session.run(sql("two-phase.sql"));

        // Shop n earns 49,500 + 100 n, and shop 0 earns 50,500.
        assertThat(session.run("SELECT * FROM regions"))
                .containsExactlyInAnyOrder("[0,50100,50100.0]", "[1,50133,50133.333333333336]");

        JsonNode jobs = cluster.jobManager().get("/jobs").get("jobs");
        boolean proven = false;
        for (JsonNode job : jobs) {
            for (JsonNode task :
                    cluster.jobManager()
                            .get("/jobs/" + job.get("id").asText() + "/plan")
                            .at("/plan/nodes")) {
                String plan = task.get("description").asText();
                proven |=
                        task.get("parallelism").asInt() == 2
                                && plan.matches(
                                        "(?s).*LocalGroupAggregate\\([^<]*weighted_avg_RETRACT.*");
            }
        }
        assertThat(proven).as("a local aggregate retracted at parallelism 2").isTrue();
    }

    @Test
    void theScriptServesTheFunctionsFromMethods() throws Exception {
        GatewaySession session = new GatewaySession(cluster.gateway());
        session.run(Files.readString(project.file("target/functions.sql")));

        assertThat(
                        session.run(
                                "SELECT mask_email(line), word FROM (VALUES ('ada@tea'), (CAST(NULL AS STRING))) AS lines (line)"
                                        + " LEFT JOIN LATERAL TABLE(words(line)) AS t (word) ON TRUE"))
                .containsExactlyInAnyOrder(
                        "[\"***@tea\",\"ada\"]", "[\"***@tea\",\"tea\"]", "[null,null]");
    }

    @Test
    void theModuleGivesEveryFunction() throws Exception {
        String jar = project.jar().toString().replace("'", "''");
        String script =
                sql("load-module.sql").replace("/opt/flink/usrlib/shop-functions-1.0.jar", jar);

        assertThat(new GatewaySession(cluster.gateway()).run(script))
                .containsExactly(
                        "[\"***@example.com\",\"Tea\"]",
                        "[\"***@example.com\",\"or\"]",
                        "[\"***@example.com\",\"café\"]");
    }

    private static String sql(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources", name));
    }
}
