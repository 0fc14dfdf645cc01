package dev.udfkit.testkit.production;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.net.http.HttpClient;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.util.IOUtils;

/** These release all that is theirs. */
public final class Tidy {
    private Tidy() {}

    public static class StopsItsPool extends ScalarFunction {
        private transient ExecutorService pool;

        @Override
        public void open(FunctionContext context) {
            pool = Executors.newSingleThreadExecutor();
        }

        public Long eval(Integer number) throws Exception {
            return number == null ? null : pool.submit(() -> 2L * number).get();
        }

        @Override
        public void close() {
            pool.shutdown();
        }
    }

    /** The last instance to close stops the pool. */
    public static class CountsItsUsers extends ScalarFunction {
        private static ExecutorService pool;
        private static int users;

        @Override
        public void open(FunctionContext context) {
            synchronized (CountsItsUsers.class) {
                if (users++ == 0) {
                    pool = Executors.newSingleThreadExecutor();
                }
            }
        }

        public Long eval(Integer number) throws Exception {
            return number == null ? null : pool.submit(() -> 2L * number).get();
        }

        @Override
        public void close() {
            synchronized (CountsItsUsers.class) {
                if (--users == 0) {
                    pool.shutdown();
                }
            }
        }
    }

    /** Its thread notices only after a while that it should end. */
    public static class StopsSlowly extends Leaky.Negation {
        private volatile boolean closed;

        @Override
        public void open(FunctionContext context) {
            new Thread(
                            () -> {
                                while (!closed) {
                                    LockSupport.parkNanos(600_000_000);
                                }
                            })
                    .start();
        }

        @Override
        public void close() {
            closed = true;
        }
    }

    public static class ParallelStream extends ScalarFunction {
        public Long eval(Byte count) {
            return count == null ? null : LongStream.range(0, count).parallel().sum();
        }
    }

    /** Before Java 21 nobody can stop this client's thread. It connects to nothing here. */
    public static class JdkHttpClient extends Leaky.Negation {
        static final HttpClient CLIENT = HttpClient.newHttpClient();

        @Override
        public void open(FunctionContext context) {
            requireNonNull(CLIENT.version());
        }
    }

    public static class ClosesTheWrapper extends Leaky.Negation {
        private transient Reader reader;

        @Override
        public void open(FunctionContext context) throws IOException {
            reader =
                    new BufferedReader(
                            new InputStreamReader(
                                    new FileInputStream(Leaky.SOME_FILE), StandardCharsets.UTF_8));
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }

    public static class ReadsInOpen extends Leaky.Negation {
        transient long size;

        @Override
        public void open(FunctionContext context) throws IOException {
            Path file = Leaky.SOME_FILE.toPath();
            try (Stream<String> lines = Files.lines(file);
                    Reader reader = Files.newBufferedReader(file);
                    InputStream in = Files.newInputStream(file);
                    Scanner scanner = new Scanner(file, StandardCharsets.UTF_8);
                    FileChannel channel = FileChannel.open(file)) {
                size =
                        lines.count()
                                + reader.read()
                                + in.read()
                                + scanner.next().length()
                                + channel.size();
            }
        }
    }

    public static class BuffersInMemory extends Leaky.Negation {
        transient ByteArrayOutputStream bytes;
        transient Reader text;
        transient AutoCloseable nothingToRelease;

        @Override
        public void open(FunctionContext context) {
            bytes = new ByteArrayOutputStream();
            text = new BufferedReader(new StringReader(""));
            nothingToRelease =
                    new AutoCloseable() {
                        @Override
                        public void close() {}
                    };
        }
    }

    public static class ClosesItsClient extends Leaky.ClientLeftOpen {
        @Override
        public void close() {
            client.close();
        }
    }

    public static class DisconnectsItsClient extends Leaky.ClientLeftOpen {
        @Override
        public void close() {
            client.disconnect();
        }
    }

    public static class LetsALibraryClose extends Leaky.ClientLeftOpen {
        @Override
        public void close() throws Exception {
            IOUtils.closeAll(client);
        }
    }

    public static class LetsALibraryCloseAList extends Leaky.ClientsInAList {
        @Override
        public void close() throws Exception {
            IOUtils.closeAll(clients);
        }
    }

    /** What all instances share is not one instance's to close. */
    public static class SharesOneClient extends Leaky.Negation {
        private static Leaky.Client shared;
        transient Leaky.Client client;

        @Override
        public void open(FunctionContext context) {
            synchronized (SharesOneClient.class) {
                client = shared == null ? new Leaky.Client() : shared;
                shared = client;
            }
        }
    }
}
