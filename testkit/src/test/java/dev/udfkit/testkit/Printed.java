package dev.udfkit.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** What a check writes to standard output. */
final class Printed {
    private Printed() {}

    static String by(Runnable check) {
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            check.run();
        } finally {
            System.setOut(console);
        }
        return printed.toString(UTF_8);
    }
}
