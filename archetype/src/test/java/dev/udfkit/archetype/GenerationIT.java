package dev.udfkit.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerationIT {
    @Test
    void givesFourFunctionsAndTheirTests() throws Exception {
        assertThat(Project.generated().files())
                .containsExactlyInAnyOrder(
                        ".gitignore",
                        "README.md",
                        "pom.xml",
                        "src/test/java/org/acme/udf/LawsTest.java",
                        "src/main/java/org/acme/udf/ShopFunctionsModule.java",
                        "src/main/resources/META-INF/services/org.apache.flink.table.factories.Factory",
                        "src/test/java/org/acme/udf/PackagedJarIT.java",
                        "src/main/java/org/acme/udf/Emails.java",
                        "src/main/java/org/acme/udf/WeightedAvg.java",
                        "src/main/java/org/acme/udf/WeightedMean.java",
                        "src/main/java/org/acme/udf/Words.java",
                        "src/test/java/org/acme/udf/EmailsTest.java",
                        "src/test/java/org/acme/udf/WeightedAvgTest.java",
                        "src/test/java/org/acme/udf/WeightedMeanTest.java",
                        "src/test/java/org/acme/udf/WordsTest.java");
    }

    @Test
    void asksForTheCoordinatesAndProposesAValidPackage() throws Exception {
        Path folder = Scratch.folder();

        Kit.generate(folder).typing("com.acme-corp\ntyped-in\n\n\nY\n").succeeds();

        assertThat(folder.resolve("typed-in/src/main/java/com/acme_corp/typed_in/Words.java"))
                .content()
                .startsWith("package com.acme_corp.typed_in;");
        assertThat(folder.resolve("typed-in/pom.xml"))
                .content()
                .contains(
                        "<groupId>com.acme-corp</groupId>",
                        "<flink.version>2.3.0</flink.version>",
                        "<maven.compiler.release>11</maven.compiler.release>");
    }

    @Test
    void refusesAnUnsupportedFlinkAndLeavesOnlyWhatWasThere() throws Exception {
        Path folder = Scratch.folder();
        Project project = new Project(Files.createDirectory(folder.resolve("old")));
        Path readme = Files.writeString(project.file("README.md"), "mine");
        Files.setLastModifiedTime(readme, FileTime.fromMillis(0));

        String output =
                Kit.generate(
                                folder,
                                "-B",
                                "-DgroupId=a",
                                "-DartifactId=old",
                                "-DflinkVersion=1.18.1")
                        .fails();

        assertThat(output).contains("Flink 1.18.1 is not supported", "1.20, 2.2 or 2.3");
        assertThat(project.folder().toFile().list()).containsExactly("README.md");
        assertThat(readme).hasContent("mine");
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "-DjavaVersion=8, Java 8 is not supported",
        "-Dpackage=com.acme.native, com.acme.native is not a Java package name"
    })
    void refusesWhatCouldNotBeCompiled(String option, String message) throws Exception {
        Path folder = Scratch.folder();

        assertThat(Kit.generate(folder, "-B", "-DgroupId=a", "-DartifactId=b", option).fails())
                .contains(message);
        assertThat(folder).isEmptyDirectory();
    }
}
