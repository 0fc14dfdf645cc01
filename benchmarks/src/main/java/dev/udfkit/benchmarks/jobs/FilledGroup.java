package dev.udfkit.benchmarks.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.util.FileUtils;

/**
 * A savepoint of a full group, from which measured jobs start. It is filled in one bundle, because
 * PERCENTILE would take hours to get there row by row.
 */
public final class FilledGroup implements AutoCloseable {
    /** The size of the state in the format of a heap checkpoint. */
    public final long heapBytes;

    /** The size of the state in the format of a savepoint or a full RocksDB checkpoint. */
    public final long canonicalBytes;

    private final Query query;
    private final Load load;
    private final Path directory = Files.createTempDirectory("udfkit-benchmark");
    private final Path savepoint;

    public FilledGroup(Query query, Load load) throws Exception {
        this.query = query;
        this.load = load;
        try (Job job = new Job(query, load, Backend.HEAP, Mode.oneBundle(load.size), null)) {
            job.run(load.size);
            savepoint = job.savepoint(directory, SavepointFormatType.CANONICAL);
            canonicalBytes = sizeOf(savepoint);
            heapBytes = sizeOf(job.savepoint(directory, SavepointFormatType.NATIVE));
        }
    }

    public Job resume(Backend backend, Mode mode) throws Exception {
        return new Job(query, load, backend, mode, savepoint);
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(directory.toFile());
    }

    private static long sizeOf(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }
}
