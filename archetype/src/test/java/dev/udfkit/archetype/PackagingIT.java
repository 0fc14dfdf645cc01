package dev.udfkit.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The jar and the script of a generated project, as its owner changes it. */
@Tag("slow")
class PackagingIT {
    private static final String JACKSON = "<version>2.18.2</version>";

    @Test
    void buildsInAnyFolderAndAtAnyTimeGiveTheSameBytes() throws Exception {
        Project project = Project.generated();

        for (int build = 0; build < 2; build++) {
            project.mvn("package", "-Dmaven.test.skip").succeeds();
            assertThat(project.jar()).hasSameBinaryContentAs(Project.verified().jar());
        }
    }

    @Test
    void aDeletedClassAndAChangedPropertyLeaveNothingStale() throws Exception {
        Project project = Project.generated();
        project.mvn("package", "-Dmaven.test.skip").succeeds();
        Files.delete(project.file(Project.SOURCES + "Words.java"));

        project.mvn("package", "-Dmaven.test.skip").succeeds();

        assertThat(project.file("target/functions.sql"))
                .content()
                .hasLineCount(3)
                .doesNotContain("words");
        assertThat(project.entries())
                .contains("org/acme/udf/Emails_MaskEmail.class")
                .doesNotContain("org/acme/udf/Words.class", "org/acme/udf/Words_Split.class");

        project.edit(Project.SOURCES + "Emails.java", "maskEmail(", "hideEmail(");
        project.edit(
                Project.SOURCES + "Emails.java",
                "@SqlFunction",
                "@SqlFunction(name = \"mask_email\")");
        project.mvn("package", "-Dmaven.test.skip").succeeds();

        assertThat(project.entries())
                .filteredOn(entry -> entry.contains("Emails_"))
                .containsExactly("org/acme/udf/Emails_HideEmail.class");

        // Nothing is compiled this time.
        project.mvn(
                        "package",
                        "-Dmaven.test.skip",
                        "-Dudfkit.functionKind=catalog",
                        "-Dudfkit.jarLocation=s3://Ada's/f.jar")
                .succeeds();

        assertThat(project.file("target/functions.sql"))
                .content()
                .startsWith(
                        "CREATE FUNCTION `mask_email` AS 'org.acme.udf.Emails_HideEmail' USING JAR 's3://Ada''s/f.jar';");
    }

    @Test
    void librariesAreShadedWithoutLoggingAndAMissingOneIsNamed() throws Exception {
        Project project = Project.generated();
        project.addDependency("org.slf4j", "slf4j-api", "<version>1.7.36</version>");
        project.addDependency(
                "com.fasterxml.jackson.dataformat", "jackson-dataformat-csv", JACKSON);
        project.edit(
                Project.SOURCES + "Words.java",
                "MatchResult::group",
                "word -> new com.fasterxml.jackson.dataformat.csv.CsvMapper().valueToTree(word.group()).asText()");

        checkJar(project).succeeds();

        assertThat(project.entries())
                .contains("com/fasterxml/jackson/databind/ObjectMapper.class")
                .noneMatch(entry -> entry.startsWith("org/slf4j"));
        assertThat(
                        project.entry("META-INF/services/com.fasterxml.jackson.core.JsonFactory")
                                .lines())
                .containsExactlyInAnyOrder(
                        "com.fasterxml.jackson.core.JsonFactory",
                        "com.fasterxml.jackson.dataformat.csv.CsvFactory");

        // Declared for the tests, a library loses the scope that another library gave it.
        project.addDependency(
                "com.fasterxml.jackson.core", "jackson-core", JACKSON + "<scope>provided</scope>");

        assertThat(checkJar(project).fails()).contains("[MissingClass]", "jackson-core-2.18.2.jar");
    }

    @Test
    void bundledFlinkAndNewerBytecodeFailTheBuild() throws Exception {
        Project project = Project.generated();
        project.addDependency(
                "org.apache.flink", "flink-metrics-core", "<version>${flink.version}</version>");
        project.addDependency("org.springframework", "spring-jcl", "<version>6.1.14</version>");

        assertThat(checkJar(project).fails())
                .containsPattern("\\[BundledFlink] .* org.apache.flink.")
                .contains("[BytecodeTooNew] The cluster runs Java 11, but it takes Java 17");
    }

    @Test
    void anITCaseCallsTheSdkAndKryoReachesWhatItDoesOnACluster() throws Exception {
        Project project = Project.generated();
        project.write(
                "src/test/java/org/acme/udf/OwnITCase.java",
                """
                package org.acme.udf;

                import java.util.concurrent.atomic.AtomicLong;
                import org.apache.flink.table.annotation.DataTypeHint;
                import org.apache.flink.table.functions.AggregateFunction;
                import org.junit.jupiter.api.Test;

                public class OwnITCase {
                    public static class Acc {
                        @DataTypeHint("RAW") public AtomicLong rows = new AtomicLong();
                    }

                    public static class Rows extends AggregateFunction<Long, Acc> {
                        @Override public Acc createAccumulator() { return new Acc(); }
                        public void accumulate(Acc acc, Integer value) { acc.rows.incrementAndGet(); }
                        @Override public Long getValue(Acc acc) { return acc.rows.get(); }
                    }

                    @Test
                    void callsAMethodWithATypeOfTheSdk() {
                        WeightedMean mean = new WeightedMean();
                        mean.accumulate(mean.createAccumulator(), null, null);
                    }

                    @Test
                    void storesAClassOfTheJdk() {
                        dev.udfkit.testkit.UdfAssertions.assertThatAggregate(Rows.class).obeysLaws();
                    }
                }
                """);

        project.mvn(
                        "verify",
                        "-Dtest=none",
                        "-Dsurefire.failIfNoSpecifiedTests=false",
                        "-Dflink.version=1.20.3")
                .succeeds();

        assertThat(project.file("target/failsafe-reports/org.acme.udf.OwnITCase.txt"))
                .content()
                .contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");
    }

    @Test
    void aBuildWithoutTheProcessorShipsNoJar() throws Exception {
        Project project = Project.generated();
        // With a processor path of its own, javac finds neither the processor nor the plugin.
        project.edit(
                "pom.xml",
                "<plugins>",
                "<plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration><annotationProcessorPaths><path>"
                        + "<groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>1.7.36</version>"
                        + "</path></annotationProcessorPaths></configuration></plugin>");

        assertThat(project.mvn("package", "-Dmaven.test.skip").fails())
                .contains("[NotGenerated]", "Emails.maskEmail");
    }

    @Test
    void theProjectPassesOnJdk25() throws Exception {
        assertThat(Project.generated().mvn("verify").with("JAVA_HOME", Jdks.home(25)).succeeds())
                .contains(
                        "Running org.acme.udf.WeightedAvgTest",
                        "Running org.acme.udf.PackagedJarIT");
    }

    private static Command checkJar(Project project) throws Exception {
        return project.mvn("verify", "-Dtest=none", "-Dsurefire.failIfNoSpecifiedTests=false");
    }
}
