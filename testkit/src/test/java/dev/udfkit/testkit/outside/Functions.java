package dev.udfkit.testkit.outside;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.zookeeper.client.FourLetterWordMain;

/**
 * Functions that reach outside the JVM, and some that only look so. None of the former can connect.
 */
public final class Functions {
    /** Set by every function that the suite must not even construct. */
    public static final AtomicBoolean RAN = new AtomicBoolean();

    private Functions() {}

    /** The calls are in the code, behind a condition that never holds. */
    public abstract static class Guarded extends ScalarFunction {
        protected Guarded() {
            RAN.set(true);
        }

        public String eval(String text) throws Exception {
            return RAN.get() ? text : reach();
        }

        abstract String reach() throws Exception;
    }

    public static class Http extends Guarded {
        @Override
        String reach() throws IOException {
            return URI.create("http://127.0.0.1").toURL().openConnection().getContentType();
        }
    }

    public static class Database extends Guarded {
        @Override
        String reach() throws SQLException {
            return DriverManager.getConnection("jdbc:none").getCatalog();
        }
    }

    public static class ProcessInALambda extends Guarded {
        @Override
        String reach() throws Exception {
            Callable<Process> later = () -> new ProcessBuilder("true").start();
            return later.call().toString();
        }
    }

    public static class SocketBehindAnInterface extends Guarded {
        @Override
        String reach() throws Exception {
            Callable<String> client = new Client();
            return client.call();
        }
    }

    public static class SocketInALibrary extends Guarded {
        @Override
        String reach() throws Exception {
            return FourLetterWordMain.send4LetterWord("127.0.0.1", 0, "ruok");
        }
    }

    public static class UrlGivenToALibrary extends Guarded {
        @Override
        String reach() throws IOException {
            return IOUtils.toString(URI.create("http://127.0.0.1").toURL(), StandardCharsets.UTF_8);
        }
    }

    interface Connecting {
        default String connect() throws IOException {
            return new Client().call();
        }
    }

    public static class SocketInADefaultMethod extends Guarded implements Connecting {
        @Override
        String reach() throws IOException {
            return connect();
        }
    }

    static final class Client implements Callable<String> {
        @Override
        public String call() throws IOException {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), 0)) {
                return socket.toString();
            }
        }

        static String hostOf(String text) {
            return URI.create(text).getHost();
        }
    }

    /** Uses only the harmless half of a class that can connect, and reads a resource by its URL. */
    public static class Harmless extends ScalarFunction {
        @Override
        public void open(FunctionContext context) throws IOException {
            Functions.class.getResource("Functions.class").openStream().close();
        }

        public String eval(String text) {
            return Client.hostOf("http://host") + StringUtils.reverse(text);
        }
    }
}
