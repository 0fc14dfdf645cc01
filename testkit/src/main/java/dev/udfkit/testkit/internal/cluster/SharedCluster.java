package dev.udfkit.testkit.internal.cluster;

import static java.util.stream.Collectors.toList;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** The one MiniCluster of this JVM. It starts on first use, and listens on loopback only. */
final class SharedCluster {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int CONCURRENT_JOBS = 8;

    /** Far more than the jobs need, because a function that never returns keeps its slot. */
    private static final int SLOTS = 48;

    private static final Semaphore ADMISSION = new Semaphore(CONCURRENT_JOBS, true);

    private static @Nullable SharedCluster running;

    private final Path directory;
    private final ForgetfulMiniCluster cluster;
    private final Thread shutdownHook = new Thread(this::stop, "udfkit-cluster-shutdown");

    private SharedCluster() throws Exception {
        directory = Files.createTempDirectory("udfkit-cluster");
        cluster =
                new ForgetfulMiniCluster(
                        new MiniClusterConfiguration.Builder()
                                .setConfiguration(configuration(directory))
                                .setCommonBindAddress(LOOPBACK)
                                .setNumSlotsPerTaskManager(SLOTS)
                                .build());
        Runtime.getRuntime().addShutdownHook(shutdownHook);
        cluster.start();
    }

    /** Waits for room. Every call needs a {@link #release}. */
    static SharedCluster acquire() {
        ADMISSION.acquireUninterruptibly();
        try {
            return started();
        } catch (Exception e) {
            ADMISSION.release();
            throw new IllegalStateException("The MiniCluster does not start: " + e, e);
        }
    }

    void release() {
        ADMISSION.release();
        // Only between jobs, since a run may still need the record of its own.
        if (ADMISSION.tryAcquire(CONCURRENT_JOBS)) {
            try {
                cluster.forgetFinishedJobs();
            } finally {
                ADMISSION.release(CONCURRENT_JOBS);
            }
        }
    }

    MiniCluster cluster() {
        return cluster;
    }

    /** A place for a job's files, which is deleted with the cluster at the latest. */
    Path directory() {
        return directory;
    }

    private static synchronized SharedCluster started() throws Exception {
        if (running == null) {
            // The JVM's own thread of that name only waits for the others, ours among them.
            List<Thread> owners =
                    Thread.getAllStackTraces().keySet().stream()
                            .filter(
                                    thread ->
                                            !thread.isDaemon()
                                                    && !thread.getName().equals("DestroyJavaVM"))
                            .collect(toList());
            SharedCluster started = new SharedCluster();
            running = started;
            Thread reaper = new Thread(() -> started.stopAfter(owners), "udfkit-cluster-reaper");
            reaper.setDaemon(true);
            reaper.start();
        }
        return running;
    }

    /** Flink's threads would keep a JVM alive that nobody ends with {@code System.exit}. */
    private void stopAfter(List<Thread> owners) {
        try {
            for (Thread thread : owners) {
                thread.join();
            }
            ADMISSION.acquire(CONCURRENT_JOBS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        synchronized (SharedCluster.class) {
            running = null;
        }
        ADMISSION.release(CONCURRENT_JOBS);
        stop();
    }

    private synchronized void stop() {
        try {
            cluster.closeAsync().get(10, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException stuck) {
            // A task that ignores cancellation must not keep the files, or the JVM, from going.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        FileUtils.deleteDirectoryQuietly(directory.toFile());
    }

    private static Configuration configuration(Path directory) {
        Map<String, String> options = new HashMap<>();
        for (String key :
                List.of(
                        "rest.address",
                        "rest.bind-address",
                        "jobmanager.bind-host",
                        "taskmanager.bind-host")) {
            options.put(key, LOOPBACK);
        }
        for (String key : List.of("io.tmp.dirs", "process.working-dir", "web.tmpdir")) {
            options.put(key, directory.toString());
        }
        options.put("rest.bind-port", "0");
        options.put("web.submit.enable", "false");
        // Managed memory is allocated only as operators use it.
        options.put("taskmanager.memory.managed.size", SLOTS * 24 + "m");
        options.put("taskmanager.memory.framework.off-heap.batch-shuffle.size", "8m");
        // Neither a stuck task nor a paused JVM may take the cluster down for the tests that
        // follow.
        options.put("task.cancellation.timeout", "0");
        // A crash takes down all of a job, also the parts that share no rows.
        options.put("jobmanager.execution.failover-strategy", "full");
        options.put("heartbeat.timeout", "1 d");
        options.put("slot.idle.timeout", "1 d");
        options.put("metrics.reporter.udfkit.factory.class", MetricTap.class.getName());
        options.put("metrics.fetcher.update-interval", "0");
        return Configuration.fromMap(options);
    }
}
