package dev.udfkit.benchmarks.checker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes the sources to compile: valid functions of four kinds, annotated methods, or classes that
 * are no functions.
 */
final class Projects {
    private static final String HEADER =
            String.join(
                    "\n",
                    "package project;",
                    "import java.math.BigDecimal;",
                    "import java.util.*;",
                    "import org.apache.flink.table.annotation.*;",
                    "import org.apache.flink.table.api.dataview.MapView;",
                    "import org.apache.flink.table.functions.*;",
                    "import org.apache.flink.types.Row;",
                    "import org.apache.flink.util.Collector;",
                    "");

    private static final List<String> FUNCTIONS =
            List.of(
                    String.join(
                            "\n",
                            "public class NAME extends ScalarFunction {",
                            "  private transient Map<String, BigDecimal> rates;",
                            "  @Override public void open(FunctionContext context) {",
                            "    rates = new HashMap<>();",
                            "    for (String pair : context.getJobParameter(\"rates\", \"\").split(\",\")) {",
                            "      rates.put(pair.substring(0, 3), new BigDecimal(pair.substring(4)));",
                            "    }",
                            "  }",
                            "  public @DataTypeHint(\"DECIMAL(20, 4)\") BigDecimal eval(",
                            "      @DataTypeHint(\"DECIMAL(12, 2)\") BigDecimal amount, String currency) {",
                            "    if (amount == null || currency == null) { return null; }",
                            "    return amount.multiply(rates.getOrDefault(currency.trim(), BigDecimal.ONE));",
                            "  }",
                            "}"),
                    String.join(
                            "\n",
                            "@FunctionHint(output = @DataTypeHint(\"ROW<word STRING, size INT>\"))",
                            "public class NAME extends TableFunction<Row> {",
                            "  public void eval(String text) { eval(text, \" \"); }",
                            "  public void eval(String text, String separator) {",
                            "    Arrays.stream(text.split(separator)).map(String::trim).filter(word -> !word.isEmpty())",
                            "        .forEach(word -> collect(Row.of(word, word.length())));",
                            "  }",
                            "}"),
                    String.join(
                            "\n",
                            "public class NAME extends AggregateFunction<Long, NAME.Acc> {",
                            "  public static class Acc {",
                            "    public MapView<String, Long> counts = new MapView<>();",
                            "    public long distinct;",
                            "  }",
                            "  @Override public Acc createAccumulator() { return new Acc(); }",
                            "  @Override public Long getValue(Acc acc) { return acc.distinct; }",
                            "  public void accumulate(Acc acc, String key) throws Exception { change(acc, key, 1); }",
                            "  public void retract(Acc acc, String key) throws Exception { change(acc, key, -1); }",
                            "  public void merge(Acc acc, Iterable<Acc> others) throws Exception {",
                            "    for (Acc other : others) {",
                            "      for (Map.Entry<String, Long> entry : other.counts.entries()) {",
                            "        change(acc, entry.getKey(), entry.getValue());",
                            "      }",
                            "    }",
                            "  }",
                            "  private static void change(Acc acc, String key, long by) throws Exception {",
                            "    long before = Objects.requireNonNullElse(acc.counts.get(key), 0L);",
                            "    acc.counts.put(key, before + by);",
                            "    acc.distinct += (before + by > 0 ? 1 : 0) - (before > 0 ? 1 : 0);",
                            "  }",
                            "}"),
                    String.join(
                            "\n",
                            "public class NAME extends TableAggregateFunction<Long, NAME.Acc> {",
                            "  public static class Acc { public List<Long> top = new ArrayList<>(); }",
                            "  @Override public Acc createAccumulator() { return new Acc(); }",
                            "  public void accumulate(Acc acc, Long value) {",
                            "    acc.top.add(value);",
                            "    acc.top.sort(Comparator.reverseOrder());",
                            "    if (acc.top.size() > 3) { acc.top.remove(3); }",
                            "  }",
                            "  public void emitValue(Acc acc, Collector<Long> out) { acc.top.forEach(out::collect); }",
                            "}"));

    private static final List<String> METHODS =
            List.of(
                    String.join(
                            "\n",
                            "public class NAME {",
                            "  private final Map<String, BigDecimal> rates = new HashMap<>();",
                            "  NAME(FunctionContext context) {",
                            "    for (String pair : context.getJobParameter(\"rates\", \"\").split(\",\")) {",
                            "      rates.put(pair.substring(0, 3), new BigDecimal(pair.substring(4)));",
                            "    }",
                            "  }",
                            "  /** The amount in euros. */",
                            "  @dev.udfkit.sdk.SqlFunction public @DataTypeHint(\"DECIMAL(20, 4)\") BigDecimal eurosNAME(",
                            "      @DataTypeHint(\"DECIMAL(12, 2)\") BigDecimal amount, String currency) {",
                            "    return amount.multiply(rates.getOrDefault(currency.trim(), BigDecimal.ONE));",
                            "  }",
                            "}"),
                    String.join(
                            "\n",
                            "public class NAME {",
                            "  public static class Word {",
                            "    public final String word;",
                            "    public final int size;",
                            "    Word(String word) { this.word = word; this.size = word.length(); }",
                            "  }",
                            "  /** The words of a text. */",
                            "  @dev.udfkit.sdk.SqlFunction",
                            "  public static java.util.stream.Stream<Word> wordsNAME(String text, Optional<String> separator) {",
                            "    return Arrays.stream(text.split(separator.orElse(\" \"))).map(String::trim)",
                            "        .filter(word -> !word.isEmpty()).map(Word::new);",
                            "  }",
                            "}"));

    /** What the classes of a project are. */
    enum Kind {
        FUNCTIONS("functions"),
        METHODS("methods"),
        OTHERS("other classes");

        final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    private Projects() {}

    /** Writes the project and returns a file that lists its sources. */
    static Path write(Path directory, int classes, Kind kind) throws IOException {
        List<String> templates = kind == Kind.METHODS ? METHODS : FUNCTIONS;
        List<String> files = new ArrayList<>();
        for (int i = 0; i < classes; i++) {
            String source = templates.get(i % templates.size()).replace("NAME", "Class" + i);
            Path file =
                    Files.writeString(
                            directory.resolve("Class" + i + ".java"),
                            HEADER + (kind == Kind.OTHERS ? withoutFlinkBase(source) : source));
            files.add(file.toString());
        }
        return Files.write(directory.resolve("sources"), files);
    }

    /** Returns a file that lists the sources, and also those that were generated into a folder. */
    static Path withGenerated(Path sources, Path generated) throws IOException {
        List<String> files = new ArrayList<>(Files.readAllLines(sources));
        try (Stream<Path> found = Files.walk(generated)) {
            found.filter(Files::isRegularFile).map(Path::toString).sorted().forEach(files::add);
        }
        return Files.write(sources.resolveSibling("all-sources"), files);
    }

    /** The same code in a class that is no function. */
    private static String withoutFlinkBase(String source) {
        return source.replaceAll("@Override |@\\w+Hint\\(.*?\"\\)+| extends \\w+(<.*>)?", "")
                .replace("collect(Row", "System.out.println(Row");
    }
}
