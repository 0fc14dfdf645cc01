package dev.udfkit.testkit;

import static dev.udfkit.testkit.AggregateExampleTest.WITH_UPDATE;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.udfkit.testkit.fixtures.WeightedAvg;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FaultsTest {
    @Test
    void hangingJobIsCancelledAndReportedWithItsPlan() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.Hangs.class)
                                                .withTimeout(Duration.ofSeconds(3))
                                                .onCluster(Plan.GROUP_BY)
                                                .given(insert(1, 1), insert(7, 1))
                                                .returns(4)))
                .hasMessageStartingWith(
                        "[GROUP_BY] Hangs did not finish within 3 s, and its job was cancelled.");

        assertThatAggregate(WeightedAvg.class)
                .onCluster(Plan.GROUP_BY)
                .given(WITH_UPDATE)
                .returns(32);
    }

    @Test
    void checksRunInParallelThreads() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(10);
        try {
            List<Callable<Outcome>> checks =
                    IntStream.range(0, 10)
                            .<Callable<Outcome>>mapToObj(
                                    i ->
                                            () ->
                                                    assertThatAggregate(WeightedAvg.class)
                                                            .onCluster(
                                                                    i % 2 == 0
                                                                            ? Plan
                                                                                    .TWO_PHASE_PARALLEL
                                                                            : Plan.CRASH)
                                                            .given(
                                                                    insert(i, 1),
                                                                    insert(99, 1),
                                                                    delete(99, 1))
                                                            .returns(i))
                            .toList();
            for (Future<Outcome> outcome : threads.invokeAll(checks)) {
                assertThat(outcome.get().passedPlans()).hasSize(1);
            }
        } finally {
            threads.shutdown();
        }
    }

    /** The child is a second JVM beside this one's cluster, as a forked test would be. */
    @Test
    void jvmExitsByItselfQuietlyAndLeavesNoFiles(@TempDir Path temporary, @TempDir Path logs)
            throws Exception {
        Path log = logs.resolve("output");
        Process child =
                Reports.java(Child.class, "-Djava.io.tmpdir=" + temporary)
                        .directory(temporary.toFile())
                        .redirectOutput(log.toFile())
                        .start();
        try {
            assertThat(child.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            child.destroyForcibly();
        }

        // Newer JDKs warn of the native and unsafe calls in Flink's libraries.
        assertThat(Files.readAllLines(log))
                .filteredOn(line -> !line.startsWith("WARNING: ") && !line.isBlank())
                .hasSize(4)
                .last()
                .asString()
                .contains("SAVEPOINT", "passed");
        assertThat(child.exitValue()).isZero();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void clusterListensOnLoopbackOnly() throws IOException {
        assumeTrue(Files.exists(Path.of("/proc/self/net/tcp")), "needs Linux");
        assertThatAggregate(WeightedAvg.class)
                .onCluster(Plan.GROUP_BY_PARALLEL)
                .given(WITH_UPDATE)
                .returns(32);

        Set<String> ownSockets = new HashSet<>();
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            try {
                ownSockets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
            } catch (NoSuchFileException closedMeanwhile) {
                // At least the listing's own descriptor is gone by now.
            }
        }
        List<String> table = new ArrayList<>(Files.readAllLines(Path.of("/proc/self/net/tcp")));
        if (Files.exists(Path.of("/proc/self/net/tcp6"))) {
            table.addAll(Files.readAllLines(Path.of("/proc/self/net/tcp6")));
        }

        String listening = "0A";
        assertThat(
                        table.stream()
                                .map(line -> line.strip().split(" +", -1))
                                .filter(
                                        socket ->
                                                socket[3].equals(listening)
                                                        && ownSockets.contains(
                                                                "socket:[" + socket[9] + "]"))
                                .map(socket -> socket[1]))
                .isNotEmpty()
                .allMatch(address -> address.contains("0100007F:"));
    }

    static final class Child {
        public static void main(String[] arguments) {
            // The cluster ends with the threads that were there before it, whatever their names.
            Thread.currentThread().setName("worker");
            assertThatAggregate(WeightedAvg.class)
                    .onCluster(Plan.ROCKSDB_CRASH, Plan.SAVEPOINT)
                    .given(insert(1, 1), insert(3, 1))
                    .returns(2);
        }
    }
}
