package dev.udfkit.runner.internal;

import dev.udfkit.testkit.internal.page.Printable;
import java.io.PrintStream;

/** Prints lines for the plugin to log. Each opens with its level. */
final class Terminal {
    private final PrintStream out;

    Terminal(PrintStream out) {
        this.out = out;
    }

    void info(String text) {
        print("INFO", text);
    }

    void warn(String text) {
        print("WARNING", text);
    }

    void error(String text) {
        print("ERROR", text);
    }

    /** Becomes the message with which the build fails. */
    void fail(String text) {
        print("FAILURE", text);
    }

    private synchronized void print(String level, String text) {
        for (String line : Printable.of(text).split("\n", -1)) {
            out.println("[" + level + "] " + line);
        }
    }
}
