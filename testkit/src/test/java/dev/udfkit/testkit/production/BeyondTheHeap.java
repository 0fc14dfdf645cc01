package dev.udfkit.testkit.production;

import dev.udfkit.testkit.fixtures.Calls;
import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.apache.flink.table.functions.FunctionContext;

/** What a function leaves or shares outside its objects. The labels are model-labelled. */
public final class BeyondTheHeap {
    private BeyondTheHeap() {}

    public static final class Hooked {
        public static class InOpen extends Calls.StringLength {
            transient Thread hook;

            @Override
            public void open(FunctionContext context) {
                hook = new Thread(() -> {});
                Runtime.getRuntime().addShutdownHook(hook);
            }
        }

        public static class RemovesAnother extends InOpen {
            @Override
            public void close() {
                Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
            }
        }

        public static class InAnInitializer extends Calls.StringLength {
            static {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {}));
            }
        }
    }

    public static final class Unhooked {
        public static class OnlyToDebug extends Calls.StringLength {
            static {
                if (Boolean.getBoolean("udfkit.test.debug")) {
                    Runtime.getRuntime().addShutdownHook(new Thread(() -> {}));
                }
            }
        }

        public static class InClose extends Hooked.InOpen {
            @Override
            public void close() {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        }
    }

    /** Unpacks a table in open, for a reader that needs a file. */
    public abstract static class Unpacks extends Calls.StringLength {
        @Override
        public void open(FunctionContext context) throws IOException {
            unpack(
                    Files.createDirectories(Path.of("target", "unpacked"))
                            .resolve(getClass().getSimpleName()));
        }

        protected abstract void unpack(Path table) throws IOException;
    }

    public static final class OneFile {
        public static class NotAppended extends Unpacks {
            @Override
            protected void unpack(Path table) throws IOException {
                try (OutputStream out = new FileOutputStream(table.toFile(), false)) {
                    out.write(1);
                }
            }
        }

        public static class Truncated extends Unpacks {
            @Override
            protected void unpack(Path table) throws IOException {
                try (OutputStream out = new FileOutputStream(table.toFile())) {
                    out.write(1);
                }
            }
        }

        public static class Replaced extends Unpacks {
            @Override
            protected void unpack(Path table) throws IOException {
                Files.copy(
                        new ByteArrayInputStream(new byte[1]),
                        table,
                        StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    public static final class OwnFile {
        public static class MarkedAsReady extends Unpacks {
            @Override
            protected void unpack(Path marker) throws IOException {
                Files.write(marker, new byte[0]);
            }
        }

        public static class StagedUnderALock extends Unpacks {
            @Override
            protected void unpack(Path table) throws IOException {
                synchronized (StagedUnderALock.class) {
                    Files.move(
                            Files.write(Path.of(table + ".part"), new byte[1]),
                            table,
                            StandardCopyOption.ATOMIC_MOVE);
                }
            }
        }

        public static class MovedIntoPlace extends Unpacks {
            @Override
            protected void unpack(Path table) throws IOException {
                Path own =
                        Files.write(
                                Files.createTempFile(table.getParent(), "table", ""), new byte[1]);
                Files.move(own, table, StandardCopyOption.ATOMIC_MOVE);
            }
        }

        public static class AppendedTo extends Unpacks {
            @Override
            protected void unpack(Path log) throws IOException {
                Files.write(log, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        }
    }
}
