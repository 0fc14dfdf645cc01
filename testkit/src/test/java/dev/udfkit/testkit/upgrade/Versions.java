package dev.udfkit.testkit.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * Two versions of one aggregate, under the same class name, and what Flink does with the change.
 */
record Versions(String name, String before, String after, boolean restores, String named) {
    private static final String PLAIN = "public long sum; public long count;";
    private static final String VIEW =
            PLAIN + " public MapView<Long, Long> seen = new MapView<>();";
    private static final String RAW = "public long sum; public long count; /* raw */";

    static List<Versions> all() {
        return List.of(
                new Versions("no change", VIEW, VIEW, true, ""),
                new Versions(
                        "add a field",
                        PLAIN,
                        PLAIN + " public int extra;",
                        false,
                        "accumulator.extra is new, as INT NOT NULL"),
                new Versions(
                        "remove a field",
                        PLAIN + " public int extra;",
                        PLAIN,
                        false,
                        "accumulator.extra is gone"),
                new Versions(
                        "rename a field",
                        PLAIN,
                        PLAIN.replace("sum", "total"),
                        false,
                        "accumulator.sum is gone"),
                new Versions(
                        "retype a field",
                        PLAIN,
                        PLAIN.replace("long count", "int count"),
                        false,
                        "accumulator.count was BIGINT NOT NULL, and is now INT NOT NULL"),
                new Versions(
                        "box a field",
                        PLAIN,
                        PLAIN.replace("long count", "Long count = 0L"),
                        false,
                        "accumulator.count was BIGINT NOT NULL, and is now BIGINT"),
                new Versions(
                        "change a scale",
                        decimal(2),
                        decimal(4),
                        false,
                        "accumulator.fee was DECIMAL(10, 2), and is now DECIMAL(10, 4)"),
                new Versions(
                        "rename a view",
                        VIEW,
                        VIEW.replace("seen", "known"),
                        false,
                        "accumulator.seen is gone"),
                new Versions(
                        "retype a view",
                        VIEW,
                        VIEW.replace("Long, Long", "Long, String"),
                        false,
                        "accumulator.seen[value] was BIGINT, and is now STRING"),
                new Versions(
                        "rename the class",
                        PLAIN,
                        PLAIN + " /* renamed */",
                        false,
                        "accumulator was Mean$Acc, and is now Mean$State"),
                new Versions(
                        "reorder declarations",
                        PLAIN,
                        "public long count; public long sum;",
                        true,
                        ""),
                new Versions(
                        "add a transient field",
                        PLAIN,
                        PLAIN + " public transient int cache;",
                        true,
                        ""),
                new Versions(
                        "RAW class gains a field",
                        RAW,
                        RAW + " public long zero;",
                        false,
                        "accumulator.zero is new"),
                new Versions(
                        "RAW class renames a field",
                        RAW,
                        RAW.replace("sum", "added"),
                        false,
                        "accumulator.sum is gone"),
                new Versions(
                        "RAW class loses a field",
                        RAW + " public long all = 5;",
                        RAW,
                        false,
                        "accumulator.all is gone"));
    }

    /** Compiles one version into a folder of its own. */
    static URLClassLoader load(String fields, Path directory) throws IOException {
        String sum = Stream.of("total", "added").filter(fields::contains).findFirst().orElse("sum");
        String view =
                Stream.of("seen", "known")
                        .filter(fields::contains)
                        .findFirst()
                        .map(
                                name ->
                                        "acc."
                                                + name
                                                + ".put(value, "
                                                + (fields.contains("String") ? "\"\"" : "value")
                                                + ");")
                        .orElse("");
        String source =
                """
                import org.apache.flink.table.annotation.*;
                import org.apache.flink.table.api.dataview.MapView;
                HINT
                public class Mean extends org.apache.flink.table.functions.AggregateFunction<String, Mean.Acc> {
                    public static class Acc { FIELDS }
                    public Acc createAccumulator() { return new Acc(); }
                    public void accumulate(Acc acc, Long value) throws Exception { acc.SUM += value; acc.count++; VIEW }
                    public String getValue(Acc acc) { return acc.SUM + "/" + acc.count; }
                }"""
                        .replace(
                                "HINT",
                                fields.contains("raw")
                                        ? "@FunctionHint(accumulator = @DataTypeHint(value = \"RAW\", bridgedTo = Mean.Acc.class))"
                                        : "")
                        .replace("FIELDS", fields)
                        .replace("SUM", sum)
                        .replace("VIEW", view)
                        .replaceAll("\\bAcc\\b", fields.contains("renamed") ? "State" : "Acc");
        Path file =
                Files.writeString(Files.createDirectories(directory).resolve("Mean.java"), source);
        assertThat(
                        ToolProvider.getSystemJavaCompiler()
                                .run(
                                        null,
                                        null,
                                        null,
                                        "--release",
                                        "11",
                                        "-proc:none",
                                        "-cp",
                                        System.getProperty("java.class.path"),
                                        file.toString()))
                .isZero();
        return new URLClassLoader(
                new URL[] {directory.toUri().toURL()}, Versions.class.getClassLoader());
    }

    static AggregateFunction<?, ?> create(ClassLoader version) {
        try {
            return version.loadClass("Mean")
                    .asSubclass(AggregateFunction.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    private static String decimal(int scale) {
        return PLAIN
                + " @DataTypeHint(\"DECIMAL(10, "
                + scale
                + ")\") public java.math.BigDecimal fee;";
    }

    @Override
    public String toString() {
        return name;
    }
}
