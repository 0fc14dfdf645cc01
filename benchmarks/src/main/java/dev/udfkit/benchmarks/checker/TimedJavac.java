package dev.udfkit.benchmarks.checker;

import javax.tools.ToolProvider;

/** Runs javac and prints the CPU milliseconds of the whole process. */
public final class TimedJavac {
    private TimedJavac() {}

    public static void main(String[] arguments) {
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments);
        System.out.println(
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis());
        System.exit(status);
    }
}
