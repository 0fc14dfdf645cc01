package dev.udfkit.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.core.flink.ClusterJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterJvmTest {
    @ParameterizedTest
    @ValueSource(strings = {"../starter/pom.xml", "../examples/gradle/java/cluster.args"})
    void buildFileHasTheOptionsOfTheCheckCommand(Path file) throws IOException {
        assertThat(Files.readString(file).split("[\\s<>]"))
                .filteredOn(word -> word.startsWith("--add-"))
                .containsExactlyElementsOf(ClusterJvm.OPTIONS);
    }
}
