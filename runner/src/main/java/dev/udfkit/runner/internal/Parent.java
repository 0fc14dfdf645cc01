package dev.udfkit.runner.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.concurrent.Semaphore;

/** Standard input, which the starting process holds open. When that is gone, so is this JVM. */
final class Parent {
    private final Semaphore lines = new Semaphore(0);

    private Parent() {}

    static Parent watch() {
        Parent parent = new Parent();
        InputStream in = System.in;
        System.setIn(InputStream.nullInputStream());
        Thread watcher = new Thread(() -> parent.read(in), "udfkit-parent");
        watcher.setDaemon(true);
        watcher.start();
        return parent;
    }

    void awaitLine() {
        lines.acquireUninterruptibly();
    }

    private void read(InputStream in) {
        try {
            new BufferedReader(new InputStreamReader(in, UTF_8))
                    .lines()
                    .forEach(line -> lines.release());
        } finally {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            Runtime.getRuntime().halt(1);
        }
    }
}
