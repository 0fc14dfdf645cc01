package dev.udfkit.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An existing project takes up the kit with the snippets that the docs show. */
@Tag("slow")
class AdoptionIT {
    private static final String TOTAL = "src/main/java/legacy/Total.java";
    private static final String TEST =
            """
            import static dev.udfkit.testkit.UdfAssertions.*;

            class TotalTest {
                @org.junit.jupiter.api.Test
                void retracts() {
                    assertThatAggregate(legacy.Total.class).onCluster(dev.udfkit.testkit.Plan.GROUP_BY_UPDATING).given(insert(1), insert(2), delete(1)).returns(2);
                }
            }
            """;

    private Project project;

    @BeforeEach
    void copyProject() throws IOException {
        project = Project.copyOf(Path.of("src/test/resources/existing"));
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void oneDependencyTurnsTheChecksOn(int jdk) throws Exception {
        Path home = Jdks.home(jdk);
        long line = project.edit(TOTAL, "retract(Sum sum, Long", "retract(Sum sum, Integer");
        project.mvn("compile").with("JAVA_HOME", home).succeeds();

        project.addDependency(snippet("checks.xml"));

        assertThat(project.mvn("clean", "compile").with("JAVA_HOME", home).fails())
                .containsPattern("Total.java:\\[" + line + ",\\d+] \\[RetractMismatch]");
    }

    @Test
    void theBomGivesTheVersionAndTheSdkBringsTheChecks() throws Exception {
        project.edit(TOTAL, "retract(Sum sum, Long", "retract(Sum sum, Integer");
        project.addDependency("dev.udfkit", "udfkit-sdk", "");
        project.edit("pom.xml", "<build>", snippet("bom.xml") + "<build>");

        assertThat(project.mvn("compile").fails()).contains("[RetractMismatch]");
    }

    @Test
    void oneDependencyGivesTheTestkit() throws Exception {
        project.addDependency(snippet("testkit.xml"));
        project.write("src/test/java/TotalTest.java", TEST);
        project.edit(TOTAL, "sum.value -=", "sum.value +=");

        assertThat(project.mvn("test").fails())
                .contains("Tests run: 1, Failures: 1, Errors: 0", "but was: 4");
    }

    @Test
    void anOlderFlinkAndJUnitTakeOneManagedVersionAndAreToldSo() throws Exception {
        project.addDependency(
                "org.junit.jupiter",
                "junit-jupiter",
                "<version>5.10.2</version><scope>test</scope>");
        project.addDependency(snippet("testkit.xml"));
        project.write("src/test/java/TotalTest.java", TEST);
        assertThat(project.mvn("test", "-Dflink.version=1.20.3").fails())
                .contains("flink-table-test-utils");

        project.edit("pom.xml", "<build>", snippet("flink.xml") + "<build>");

        assertThat(project.mvn("test", "-Dflink.version=1.20.3").succeeds())
                .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
    }

    @Test
    void junit4TestsAreNotSkippedInSilence() throws Exception {
        project.addDependency("junit", "junit", "<version>4.13.2</version><scope>test</scope>");
        project.addDependency(snippet("testkit.xml"));
        project.write(
                "src/test/java/OldTest.java",
                "public class OldTest { @org.junit.Test public void old() {} }");
        assertThat(project.mvn("test").fails())
                .contains(
                        "OldTest is a JUnit 4 test",
                        "org.junit.vintage:junit-vintage-engine:5.14.4");

        project.addDependency(
                "org.junit.vintage",
                "junit-vintage-engine",
                "<version>5.14.4</version><scope>test</scope>");

        assertThat(project.mvn("test").succeeds()).contains("Tests run: 1, Failures: 0");
    }

    @Test
    void theCommandChecksEveryModuleOnTheProjectsOwnFlink() throws Exception {
        Project modules = Project.copyOf(Path.of("src/test/resources/modules"));

        assertThat(modules.mvn("dev.udfkit:udfkit-maven-plugin:" + Kit.VERSION + ":check").fails())
                .contains("Checking 2 functions in warehouse on Flink 1.20.3")
                .containsPattern("passed +com.acme.Initial: obeys")
                .containsPattern("fragile +com.acme.Shout: \\[NullArguments]");
        assertThat(modules.file("target/udfkit/junit.xml"))
                .content()
                .contains("name=\"Initial in functions\"");
    }

    @Test
    void aProjectWithItsOwnParentGetsTheScriptAndTheChecksFromThePlugin() throws Exception {
        project.addDependency("dev.udfkit", "udfkit-sdk", "");
        project.edit("pom.xml", "<build>", snippet("bom.xml") + "<build>");
        project.edit(
                "pom.xml",
                "</plugins>",
                snippet("shade.xml") + snippet("plugin.xml") + "</plugins>");
        project.edit(
                TOTAL,
                "public class Total",
                "@dev.udfkit.sdk.SqlFunction(name = \"total\") public class Total");

        assertThat(project.mvn("verify").succeeds())
                .contains("legacy.Total: obeys", ".jar: loads as on a cluster");
        assertThat(project.file("target/functions.sql"))
                .content()
                .contains("`total` AS 'legacy.Total'");
        assertThat(project.entries())
                .noneMatch(entry -> entry.matches("dev/udfkit/(sdk|processor)/.+"));
    }

    private static String snippet(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources/adoption", name));
    }
}
