package dev.udfkit.testkit.internal.core.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.junit.jupiter.api.Test;

class FlinkVersionsTest {
    @Test
    void mixedLinesAreNamedWithTheFix() {
        assertThat(
                        FlinkVersions.conflictIn(
                                        classPath(
                                                "flink-table-common-1.20.3.jar",
                                                "flink-runtime-2.3.0.jar"))
                                .orElseThrow())
                .contains(
                        "1.20: flink-table-common", "2.3: flink-runtime", "flink-table-test-utils");
    }

    @Test
    void patchReleasesAndConnectorsAreNoConflict() {
        assertThat(
                        FlinkVersions.conflictIn(
                                classPath(
                                        "flink-core-1.20.1.jar",
                                        "flink-runtime-1.20.3.jar",
                                        "flink-connector-kafka-3.4.0.jar")))
                .isEmpty();
    }

    private static String classPath(String... jars) {
        return String.join(File.pathSeparator, jars);
    }
}
