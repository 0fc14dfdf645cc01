package dev.udfkit.benchmarks.reach;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Without arguments, the laws against Jazzer on the testkit's broken functions. With a file, the
 * laws on the functions that it lists: on each line a class, a tab and its class path.
 */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length == 0) {
            AgainstJazzer.print("1".equals(System.getenv("UDFKIT_SMOKE")));
        } else {
            Survey.print(Path.of(arguments[0]));
        }
    }
}
