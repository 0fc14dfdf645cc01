package dev.udfkit.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedProjectIT {
    private static final String SDK = "dev/udfkit/shaded/com_acme_corp_shop_functions";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "EmailsTest",
                "WordsTest",
                "WeightedAvgTest",
                "WeightedMeanTest",
                "LawsTest"
            })
    void passesItsTests(String test) throws Exception {
        assertThat(Project.verified().file("target/surefire-reports/org.acme.udf." + test + ".txt"))
                .content()
                .containsPattern("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0");
    }

    @Test
    void namesALawTestAfterItsFunction() throws Exception {
        assertThat(
                        Project.verified()
                                .file("target/surefire-reports/TEST-org.acme.udf.LawsTest.xml"))
                .content()
                .containsPattern("<testcase name=\"[^\"]*WeightedAvg");
    }

    @Test
    void packagesOnlyItsFunctionsAndTheSdk() throws Exception {
        assertThat(Project.verified().entries())
                .contains("org/acme/udf/WeightedAvg.class", SDK + "/UnaryScalar.class")
                .filteredOn(entry -> entry.endsWith(".class"))
                .allMatch(entry -> entry.matches("(org/acme/udf|" + SDK + ")/.*"));
        assertThat(Files.size(Project.verified().jar())).isLessThan(240_000);
    }

    @Test
    void checksItsJar() throws Exception {
        assertThat(
                        Project.verified()
                                .file("target/failsafe-reports/org.acme.udf.PackagedJarIT.txt"))
                .content()
                .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
    }

    @Test
    void leavesOnePageFromItsTestsAndItsJarCheck() throws Exception {
        Project project = Project.verified();

        assertThat(project.file("target/udfkit/junit.xml"))
                .content()
                .contains("tests=\"5\" failures=\"0\" errors=\"0\" skipped=\"0\"");
        assertThat(project.file("target/udfkit/report.html"))
                .content()
                .containsPattern(
                        "org.acme.udf.WeightedAvg .* obeys \\d+ laws .*; passes \\d+ example")
                .contains("ran on a cluster", "State of a group", "loads as on a cluster");
    }

    @Test
    void writesItsScriptAndItsReference() throws Exception {
        Project project = Project.verified();
        String folder = project.file("target").toString().replace("'", "''");

        assertThat(
                        Files.readString(project.file("target/functions.sql"))
                                .replace(folder, "/opt/flink/usrlib"))
                .isEqualTo(Files.readString(Path.of("src/test/resources/functions.sql")));
        assertThat(project.file("target/functions.md"))
                .hasSameTextualContentAs(Path.of("src/test/resources/reference.txt"));
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void aWrongRetractFailsOnItsLineEveryTime(int jdk) throws Exception {
        Path home = Jdks.home(jdk);
        Project project = Project.copyOf(Project.verified().folder());
        long line =
                project.edit(
                        Project.SOURCES + "WeightedAvg.java",
                        "retract(Totals totals, Long value, Integer weight)",
                        "retract(Totals totals, Long value, Long weight)");

        for (int run = 0; run < 2; run++) {
            assertThat(project.mvn("compile").with("JAVA_HOME", home).fails())
                    .containsPattern(
                            "ERROR.*WeightedAvg.java:\\[" + line + ",\\d+] \\[RetractMismatch]");
        }
    }
}
