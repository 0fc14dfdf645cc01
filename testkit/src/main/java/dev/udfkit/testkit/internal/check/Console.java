package dev.udfkit.testkit.internal.check;

import static java.util.Objects.requireNonNull;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Caps what a function prints during one check. Other threads print as before. */
final class Console implements AutoCloseable {
    private static final int MOST_BYTES = 16_000;

    /** Threads that the function starts inherit its cap. */
    private static final InheritableThreadLocal<Console> CURRENT = new InheritableThreadLocal<>();

    private static int running;
    private static @Nullable Gate out;
    private static @Nullable Gate err;

    private final AtomicLong printed = new AtomicLong();
    private volatile boolean closed;

    private Console() {}

    static synchronized Console open() {
        if (running++ == 0) {
            out = new Gate(System::setOut, () -> System.out);
            err = new Gate(System::setErr, () -> System.err);
        }
        return new Console();
    }

    Runnable capping(Runnable work) {
        return () -> {
            CURRENT.set(this);
            work.run();
        };
    }

    @Override
    public void close() {
        closed = true;
        synchronized (Console.class) {
            if (--running == 0) {
                requireNonNull(out).remove();
                requireNonNull(err).remove();
            }
        }
        if (printed.get() > MOST_BYTES) {
            System.out.printf(
                    Locale.ROOT,
                    "%n(The function printed %,d more bytes, which are not shown.)%n",
                    printed.get() - MOST_BYTES);
        }
    }

    /** Stands in for one of the standard streams. */
    private static final class Gate extends OutputStream {
        private final Consumer<PrintStream> setter;
        private final Supplier<PrintStream> getter;
        private final PrintStream original;
        private final PrintStream replacement = new PrintStream(this, true);

        Gate(Consumer<PrintStream> setter, Supplier<PrintStream> getter) {
            this.setter = setter;
            this.getter = getter;
            this.original = getter.get();
            setter.accept(replacement);
        }

        /** Leaves alone a stream that someone else has put there since. */
        void remove() {
            if (getter.get() == replacement) {
                setter.accept(original);
            }
        }

        @Override
        public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            Console console = CURRENT.get();
            long room =
                    console == null || console.closed
                            ? length
                            : MOST_BYTES - console.printed.getAndAdd(length);
            if (room > 0) {
                original.write(bytes, offset, (int) Math.min(room, length));
            }
        }

        @Override
        public void flush() {
            original.flush();
        }
    }
}
