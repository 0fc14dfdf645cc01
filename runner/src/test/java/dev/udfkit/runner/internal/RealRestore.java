package dev.udfkit.runner.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.cluster.Script;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.FileUtils;

/** One query on a MiniCluster, which one jar stops with a savepoint and another goes on with. */
final class RealRestore {
    private static final String SAVEPOINT = "execution.state-recovery.path";

    private RealRestore() {}

    /** Takes the parameters of {@link #stop}, for a JVM with another Flink. */
    public static void main(String[] arguments) throws IOException {
        for (int i = 1; i < arguments.length; i += 3) {
            stop(Path.of(arguments[0]), arguments[i], arguments[i + 1], Path.of(arguments[i + 2]));
        }
        System.exit(0);
    }

    static void stop(Path jar, String function, String backend, Path savepoint) throws IOException {
        try (UserClassLoader loader = new UserClassLoader(List.of(jar));
                Job job = job(loader, Map.of("state.backend.type", backend))) {
            // It is stopped halfway, which the job takes for a failure.
            Throwable unused =
                    catchThrowable(
                            () ->
                                    job.run(
                                            environment -> {
                                                Optional<String> taken =
                                                        Optional.ofNullable(
                                                                environment
                                                                        .getConfiguration()
                                                                        .toMap()
                                                                        .get(SAVEPOINT));
                                                if (taken.isPresent()) {
                                                    FileUtils.copy(
                                                            new org.apache.flink.core.fs.Path(
                                                                    taken.get()),
                                                            new org.apache.flink.core.fs.Path(
                                                                    savepoint.toUri()),
                                                            false);
                                                    throw new CancellationException(
                                                            "Another jar goes on from here.");
                                                }
                                                return submit(job, environment, loader, function);
                                            },
                                            Disruption.SAVEPOINT));
        }
        assertThat(savepoint).isNotEmptyDirectory();
    }

    /** Whether it ends with the result that it has without a restore. */
    static boolean restores(Path jar, String function, String backend, Path savepoint)
            throws IOException {
        Object undisturbed = lastResult(jar, function, Map.of("state.backend.type", backend));
        try {
            return undisturbed.equals(
                    lastResult(
                            jar,
                            function,
                            Map.of(
                                    "state.backend.type",
                                    backend,
                                    SAVEPOINT,
                                    savepoint.toUri().toString())));
        } catch (JobFailure rejected) {
            System.out.println(function + " on " + backend + " " + rejected.describe());
            return false;
        }
    }

    private static Object lastResult(Path jar, String function, Map<String, String> options)
            throws IOException {
        try (UserClassLoader loader = new UserClassLoader(List.of(jar));
                Job job = job(loader, options)) {
            job.run(environment -> submit(job, environment, loader, function), Disruption.NONE);
            List<Step> changes = job.channel().rows("out");
            return changes.get(changes.size() - 1).row();
        }
    }

    private static Job job(ClassLoader loader, Map<String, String> options) {
        return new Job(loader, options, Map.of(), Duration.ofMinutes(2));
    }

    private static JobClient submit(
            Job job, StreamExecutionEnvironment environment, ClassLoader loader, String function)
            throws ReflectiveOperationException {
        StreamTableEnvironment tables = job.tables(environment);
        Script rows = Script.of(List.of(value(10), value(20), Event.PAUSE, value(3)));
        tables.createTemporaryTable(
                "input",
                job.input(
                        "input",
                        Schema.newBuilder().column("k", "INT").column("v", "INT").build(),
                        rows));
        UserDefinedFunction instance =
                loader.loadClass(function)
                        .asSubclass(UserDefinedFunction.class)
                        .getConstructor()
                        .newInstance();
        tables.createTemporarySystemFunction("f", instance);
        return tables.sqlQuery(
                        instance instanceof AggregateFunction
                                ? "SELECT k, f(v) FROM input GROUP BY k"
                                : "SELECT * FROM f(TABLE input PARTITION BY k)")
                .executeInsert(job.output("out"))
                .getJobClient()
                .orElseThrow();
    }

    private static Event value(int value) {
        return Event.row(RowKind.INSERT, new Struct(List.of(1, value)), 0);
    }
}
