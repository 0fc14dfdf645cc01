package dev.udfkit.testkit.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.Script;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The verdicts that {@link UpgradeTest} expects are those of a real stop and restore. */
@Tag("slow")
class RealSavepointTest {
    static Stream<Arguments> changesOnBothBackends() {
        return Versions.all().stream()
                .flatMap(
                        versions ->
                                Stream.of("hashmap", "rocksdb")
                                        .map(backend -> Arguments.of(versions, backend)));
    }

    @ParameterizedTest
    @MethodSource("changesOnBothBackends")
    void flinkAgrees(Versions versions, String backend, @TempDir Path directory)
            throws IOException {
        try (URLClassLoader before = Versions.load(versions.before(), directory.resolve("before"));
                URLClassLoader after = Versions.load(versions.after(), directory.resolve("after"));
                Job job =
                        new Job(
                                getClass().getClassLoader(),
                                Map.of("state.backend.type", backend),
                                Map.of(),
                                Duration.ofMinutes(2))) {
            Deque<URLClassLoader> toRun = new ArrayDeque<>(List.of(before, after));
            Script script = Script.of(List.of(value(10), value(20), Event.PAUSE, value(3)));

            Throwable failure =
                    catchThrowable(
                            () ->
                                    job.run(
                                            environment -> {
                                                URLClassLoader version = toRun.pop();
                                                environment.configure(
                                                        new Configuration()
                                                                .set(
                                                                        PipelineOptions.CLASSPATHS,
                                                                        List.of(
                                                                                version.getURLs()[0]
                                                                                        .toString())),
                                                        version);
                                                TableEnvironment tables =
                                                        StreamTableEnvironment.create(
                                                                environment,
                                                                EnvironmentSettings.newInstance()
                                                                        .withClassLoader(version)
                                                                        .build());
                                                tables.createTemporaryTable(
                                                        "input",
                                                        job.input(
                                                                "input",
                                                                Schema.newBuilder()
                                                                        .column("k", "INT")
                                                                        .column("v", "BIGINT")
                                                                        .build(),
                                                                script));
                                                tables.createTemporarySystemFunction(
                                                        "mean", Versions.create(version));
                                                return tables.sqlQuery(
                                                                "SELECT k, mean(v) FROM input GROUP BY k")
                                                        .executeInsert(job.output("out"))
                                                        .getJobClient()
                                                        .orElseThrow();
                                            },
                                            Disruption.SAVEPOINT));

            List<Object> results =
                    job.channel().rows("out").stream()
                            .filter(Step::adds)
                            .map(step -> step.row().get(1))
                            .toList();
            assertThat(toRun).as("the first version stopped with a savepoint").isEmpty();
            assertThat(results).startsWith("10/1", "30/2");
            assertThat(failure == null && results.get(2).equals("33/3"))
                    .as("restored; results %s, failure %s", results, failure)
                    .isEqualTo(versions.restores());
        }
    }

    private static Event value(long value) {
        return Event.row(RowKind.INSERT, new Struct(List.of(1, value)), 0);
    }
}
