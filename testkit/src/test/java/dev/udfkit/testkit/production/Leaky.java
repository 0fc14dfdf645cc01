package dev.udfkit.testkit.production;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

/** Each of these breaks NoLeaks. */
public final class Leaky {
    static final File SOME_FILE = new File(System.getProperty("java.home"), "release");

    private Leaky() {}

    static ExecutorService worker(String name) {
        return Executors.newFixedThreadPool(
                1,
                task -> {
                    Thread thread = new Thread(task, name);
                    thread.setDaemon(true);
                    return thread;
                });
    }

    /** The base of the functions whose answers are of no interest. */
    public abstract static class Negation extends ScalarFunction {
        public Boolean eval(Boolean value) {
            return value == null ? null : !value;
        }
    }

    public static class StaticWorkerPool extends ScalarFunction {
        private static final ExecutorService POOL = worker("StaticWorkerPool-worker");

        public Long eval(Integer number) throws Exception {
            return number == null ? null : POOL.submit(() -> 2L * number).get();
        }
    }

    public static class PoolInAHelper extends ScalarFunction {
        private transient List<ExecutorService> pools;

        @Override
        public void open(FunctionContext context) {
            pools = List.of(worker("PoolInAHelper-worker"));
        }

        public Long eval(Integer number) throws Exception {
            return number == null ? null : pools.get(0).submit(() -> 2L * number).get();
        }
    }

    /** No field holds the thread. */
    public static class ForgottenRefresher extends Negation {
        @Override
        public void open(FunctionContext context) {
            new Timer("refresher", true)
                    .schedule(
                            new TimerTask() {
                                @Override
                                public void run() {}
                            },
                            0,
                            60_000);
        }
    }

    public static class FileLeftOpen extends Negation {
        transient InputStream in;

        @Override
        public void open(FunctionContext context) throws IOException {
            in = new FileInputStream(SOME_FILE);
        }
    }

    public static class ReaderInALocal extends Negation {
        @Override
        public void open(FunctionContext context) throws IOException {
            new Properties().load(Files.newBufferedReader(SOME_FILE.toPath()));
        }
    }

    public static class LinesLeftOpen extends Negation {
        transient long lines;

        @Override
        @SuppressWarnings("StreamResourceLeak")
        public void open(FunctionContext context) throws IOException {
            lines = Files.lines(SOME_FILE.toPath()).count();
        }
    }

    static final class Client implements AutoCloseable {
        private boolean connected = true;

        void disconnect() {
            connected = false;
        }

        boolean isConnected() {
            return connected;
        }

        @Override
        public void close() {
            disconnect();
        }
    }

    public static class ClientsInAList extends Negation {
        transient List<Client> clients;

        @Override
        public void open(FunctionContext context) {
            clients = new ArrayList<>();
            clients.add(new Client());
        }
    }

    public static class ClientLeftOpen extends ScalarFunction {
        transient Client client;

        @Override
        public void open(FunctionContext context) {
            client = new Client();
        }

        public Boolean eval(Boolean value) {
            return client.isConnected() ? value : null;
        }
    }
}
