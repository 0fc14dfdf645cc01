package dev.udfkit.testkit.internal.command;

import dev.udfkit.testkit.internal.page.Printable;
import java.io.PrintStream;

/** Prints lines for the plugin to log. Each opens with its level. */
public final class Terminal {
    private final PrintStream out;

    public Terminal(PrintStream out) {
        this.out = out;
    }

    public void info(String text) {
        print("INFO", text);
    }

    public void warn(String text) {
        print("WARNING", text);
    }

    public void error(String text) {
        print("ERROR", text);
    }

    /** Becomes the message with which the build fails. */
    public void fail(String text) {
        print("FAILURE", text);
    }

    private synchronized void print(String level, String text) {
        for (String line : Printable.of(text).split("\n", -1)) {
            out.println("[" + level + "] " + line);
        }
    }
}
