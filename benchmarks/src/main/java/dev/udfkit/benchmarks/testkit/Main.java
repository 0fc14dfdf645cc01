package dev.udfkit.benchmarks.testkit;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Runs the parts named in the arguments: laws, plans, process and soak. Without any, the first two.
 */
public final class Main {
    static final boolean SMOKE = "1".equals(System.getenv("UDFKIT_SMOKE"));

    /** The testkit prints a summary for each check, which would bury the figures. */
    static final PrintStream FIGURES = System.out;

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        System.setOut(
                new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
        for (String part : arguments.length == 0 ? List.of("laws", "plans") : List.of(arguments)) {
            switch (part) {
                case "laws":
                    LawCosts.print();
                    break;
                case "plans":
                    PlanCosts.print();
                    break;
                case "process":
                    ProcessCosts.print();
                    break;
                case "soak":
                    Soak.print();
                    break;
                default:
                    throw new IllegalArgumentException(
                            "There is no part named '"
                                    + part
                                    + "'. There are laws, plans, process and soak.");
            }
        }
    }
}
