package dev.udfkit.benchmarks.check;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Builds a jar of distinct functions. Of every five, one is wrong. */
final class Functions {
    private static final String AGGREGATE =
            "extends AggregateFunction<Long, long[]> {"
                    + " public long[] createAccumulator() { return new long[1]; }"
                    + " public void accumulate(long[] sum, Integer value) { if (value != null) sum[0] += value ^ #; }"
                    + " public void retract(long[] sum, Integer value) { if (value != null) sum[0] -= value ^ #; }"
                    + " public void merge(long[] sum, Iterable<long[]> parts) { for (long[] part : parts) sum[0] %s part[0]; }"
                    + " public Long getValue(long[] sum) { return sum[0]; } }";

    private static final List<String> SHAPES =
            List.of(
                    "extends ScalarFunction { public String eval(String text) { return text == null ? null : text.trim() + #; } }",
                    "extends ScalarFunction { public long eval(int a, int b) { return a > b ? (long) a - b : #; } }",
                    "extends TableFunction<String> { public void eval(String text) { if (text != null) for (String word : text.split(\" \")) collect(word + #); } }",
                    AGGREGATE.replace("%s", "+="),
                    AGGREGATE.replace("%s", "="));

    private Functions() {}

    static int wrongAmong(int count) {
        return count / SHAPES.size();
    }

    static Path jarOf(int count, Path folder) throws IOException {
        Path sources = Files.createDirectories(folder.resolve("sources-" + count));
        Path classes = folder.resolve("classes-" + count);
        List<String> arguments =
                new ArrayList<>(
                        List.of(
                                "-g",
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                "-d",
                                classes.toString()));
        for (int i = 0; i < count; i++) {
            String source =
                    "package bench; import org.apache.flink.table.functions.*; public class F# "
                            + SHAPES.get(i % SHAPES.size());
            arguments.add(
                    Files.writeString(
                                    sources.resolve("F" + i + ".java"),
                                    source.replace("#", String.valueOf(i)))
                            .toString());
        }
        Path jar = folder.resolve(count + ".jar");
        run("javac", arguments.toArray(String[]::new));
        run("jar", "--create", "--file", jar.toString(), "-C", classes.toString(), ".");
        return jar;
    }

    private static void run(String tool, String... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter printer = new PrintWriter(output);
        if (ToolProvider.findFirst(tool).orElseThrow().run(printer, printer, arguments) != 0) {
            throw new IllegalStateException(tool + " has failed:\n" + output);
        }
    }
}
