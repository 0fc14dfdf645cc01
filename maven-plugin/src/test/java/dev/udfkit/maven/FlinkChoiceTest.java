package dev.udfkit.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlinkChoiceTest {
    private final List<String> warnings = new ArrayList<>();

    @Test
    void theVersionAskedForWins() throws Exception {
        assertThat(choose("1.20.3", flink("flink-table-common", "2.2.0"))).isEqualTo("1.20.3");
    }

    @Test
    void aProjectGetsItsOwnAndNotItsConnectors() throws Exception {
        assertThat(
                        choose(
                                null,
                                flink("flink-connector-kafka", "4.0.0-2.0"),
                                flink("flink-table-common", "2.1.0")))
                .isEqualTo("2.1.0");
        assertThat(warnings).isEmpty();
    }

    @Test
    void anOldProjectGetsTheOldestSupportedAndIsTold() throws Exception {
        assertThat(choose(null, flink("flink-core", "1.9.3"))).isEqualTo("1.20.3");
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("built for Flink 1.9.3, and is checked on 1.20.3");
    }

    @Test
    void withoutEitherItIsTheOneThatTheKitIsBuiltFor() throws Exception {
        assertThat(Files.readString(Path.of("../pom.xml")))
                .contains("<flink.version>" + choose(null) + "<");
    }

    @ParameterizedTest
    @CsvSource({
        "1.17.2, needs Flink 1.20",
        "1.20, must name a release",
        "latest, must name a release"
    })
    void refusesWhatItCannotRun(String asked, String message) {
        assertThatThrownBy(() -> choose(asked))
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContaining(message);
    }

    private String choose(String asked, Artifact... dependencies) throws MojoFailureException {
        return FlinkChoice.of(asked, List.of(dependencies), warnings::add);
    }

    private static Artifact flink(String name, String version) {
        return new DefaultArtifact(
                "org.apache.flink",
                name,
                version,
                "provided",
                "jar",
                "",
                new DefaultArtifactHandler());
    }
}
