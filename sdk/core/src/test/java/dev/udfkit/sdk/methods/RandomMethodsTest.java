package dev.udfkit.sdk.methods;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.processor.internal.CompiledChecker;
import dev.udfkit.sdk.Flink;
import java.io.File;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.types.Row;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds generated functions to their methods, in real jobs. {@code -Dudfkit.methods} sets how many
 * methods, and {@code -Dudfkit.seed} the seed of the first; each class is named after its own seed.
 */
@Tag("slow")
class RandomMethodsTest {
    private static final int METHODS = Integer.getInteger("udfkit.methods", 80);
    private static final long SEED = Long.getLong("udfkit.seed", 1);
    private static final int METHODS_IN_A_JOB = 25;
    private static final boolean HAS_ASYNC_TABLES =
            !System.getProperty("flink.version").startsWith("1.");
    private static final Map<String, RandomMethod> BY_NAME = new ConcurrentHashMap<>();

    private final List<String> faults = new ArrayList<>();

    @Test
    void eachMethodIsRefusedOrGivesItsOwnAnswer(@TempDir Path folder) throws Exception {
        List<RandomMethod> all =
                LongStream.range(SEED, SEED + METHODS).mapToObj(RandomMethod::new).toList();
        all.forEach(method -> BY_NAME.put(method.name, method));
        List<RandomMethod> refused = all.stream().filter(RandomMethodsTest::mustBeRefused).toList();
        List<RandomMethod> valid = all.stream().filter(method -> !mustBeRefused(method)).toList();

        List<Compilation.Message> errors = compile(folder.resolve("refused"), refused).messages();
        assertThat(errors).allMatch(error -> error.isError() && error.text().startsWith("["));
        assertThat(errors.stream().map(Compilation.Message::file).distinct())
                .containsExactlyInAnyOrderElementsOf(
                        refused.stream().map(method -> method.name).toList());

        Compilation compiled = compile(folder.resolve("valid"), valid);
        assertThat(compiled.messages()).isEmpty();
        checkClassFiles(compiled, valid);
        try (URLClassLoader loader = compiled.load()) {
            for (int first = 0; first < valid.size(); first += METHODS_IN_A_JOB) {
                compare(
                        valid.subList(first, Math.min(valid.size(), first + METHODS_IN_A_JOB)),
                        loader);
            }
        }

        System.out.printf(
                "Flink %s: %d methods get a compile error, and %d run. Faults: %d.%n",
                System.getProperty("flink.version"), refused.size(), valid.size(), faults.size());
        Files.write(Path.of("target/method-faults.txt"), faults);
        assertThat(faults.stream().limit(3))
                .as("faults, listed in target/method-faults.txt")
                .isEmpty();
    }

    private static boolean mustBeRefused(RandomMethod method) {
        return method.hasMistake() || (method.isAsync && method.isTable && !HAS_ASYNC_TABLES);
    }

    private static Compilation compile(Path folder, List<RandomMethod> methods) {
        return methods.isEmpty()
                ? new Compilation(folder, List.of())
                : Compilation.of(
                        folder,
                        methods.stream()
                                .collect(toMap(method -> method.name, RandomMethod::source)));
    }

    /** The check command reads generated classes as it reads any other. */
    private void checkClassFiles(Compilation compiled, List<RandomMethod> methods)
            throws Exception {
        CompiledChecker.check(
                ToolProvider.getSystemJavaCompiler(),
                Stream.concat(
                                Stream.of(compiled.output()),
                                Stream.of(
                                                System.getProperty("java.class.path")
                                                        .split(File.pathSeparator))
                                        .map(Path::of))
                        .toList(),
                methods.stream().map(RandomMethodsTest::generatedClass).toList(),
                (name, kind, finding, message) -> faults.add(name + ": " + message));
    }

    private static String generatedClass(RandomMethod method) {
        return "acme." + method.name + "_Answer";
    }

    /** Runs all in one job, and if that fails, halves them to find which are at fault. */
    private void compare(List<RandomMethod> methods, URLClassLoader loader) {
        List<Row> rows;
        try {
            rows = run(methods, loader);
        } catch (Exception | AssertionError e) {
            if (methods.size() == 1) {
                String trace = ExceptionUtils.stringifyException(e);
                faults.add(
                        methods.get(0).source()
                                + trace.lines()
                                        .filter(line -> !line.startsWith("\t"))
                                        .limit(12)
                                        .collect(joining("\n")));
            } else {
                compare(methods.subList(0, methods.size() / 2), loader);
                compare(methods.subList(methods.size() / 2, methods.size()), loader);
            }
            return;
        }
        for (RandomMethod method : methods) {
            List<String> expected =
                    IntStream.range(0, RandomMethod.CALLS)
                            .boxed()
                            .flatMap(call -> method.expectedRows(call).stream())
                            .toList();
            List<String> actual =
                    rows.stream()
                            .filter(row -> method.name.equals(row.getField(0)))
                            .map(row -> row.getField(1) + " " + row.getField(2))
                            .toList();
            if (!actual.equals(expected)) {
                faults.add(method.source() + "expected: " + expected + "\n but was: " + actual);
            }
        }
    }

    private static List<Row> run(List<RandomMethod> methods, URLClassLoader loader)
            throws Exception {
        Configuration configuration =
                Flink.configuration(
                        Map.of(
                                "pipeline.classpaths", loader.getURLs()[0].toString(),
                                // Where Flink 1.20 splits the code of an async call, it mixes up
                                // the other columns of rows in flight.
                                "table.generated-code.max-length", "1000000",
                                "table.exec.async-scalar.retry-strategy", "NO_RETRY",
                                "table.exec.async-table.retry-strategy", "NO_RETRY"));
        TableEnvironment tables =
                TableEnvironment.create(
                        EnvironmentSettings.newInstance()
                                .withConfiguration(configuration)
                                .withClassLoader(loader)
                                .build());
        tables.createTemporaryFunction("given", Given.class);
        tables.createTemporaryFunction("plain", AsPlain.class);
        tables.createTemporaryView(
                "calls",
                tables.fromValues(IntStream.range(0, RandomMethod.CALLS).boxed().toList()).as("n"));
        for (RandomMethod method : methods) {
            tables.executeSql(
                    "CREATE TEMPORARY FUNCTION %s AS '%s'"
                            .formatted(method.name, generatedClass(method)));
        }
        return Flink.rows(
                tables.sqlQuery(
                        methods.stream()
                                .map(RandomMethodsTest::query)
                                .collect(joining(" UNION ALL "))));
    }

    private static String query(RandomMethod method) {
        String call =
                IntStream.range(0, method.argumentTypes().size())
                        .mapToObj(position -> "given('%s', %d, n)".formatted(method.name, position))
                        .collect(joining(", ", method.name + "(", ")"));
        String columns =
                IntStream.range(0, method.columns())
                        .mapToObj(column -> "c" + column)
                        .collect(joining(", "));
        return "SELECT CAST('%s' AS STRING), n, plain(%s) FROM calls%s"
                .formatted(
                        method.name,
                        method.isTable ? columns : call,
                        method.isTable
                                ? ", LATERAL TABLE(%s) AS t(%s)".formatted(call, columns)
                                : "");
    }

    /** Gives an argument of a call in its SQL type, as a column would. */
    public static class Given extends ScalarFunction {
        public Object eval(String method, Integer position, Integer call) {
            return BY_NAME.get(method).argument(call, position);
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .outputTypeStrategy(
                            call -> {
                                RandomMethod method =
                                        BY_NAME.get(
                                                call.getArgumentValue(0, String.class)
                                                        .orElseThrow());
                                int position =
                                        call.getArgumentValue(1, Integer.class).orElseThrow();
                                return Optional.of(
                                        withLists(
                                                types.createDataType(
                                                        method.argumentTypes().get(position))));
                            })
                    .build();
        }

        private static DataType withLists(DataType type) {
            List<DataType> parts = type.getChildren().stream().map(Given::withLists).toList();
            LogicalTypeRoot root = type.getLogicalType().getTypeRoot();
            return switch (root) {
                case ARRAY -> DataTypes.ARRAY(parts.get(0)).bridgedTo(List.class);
                case MAP -> DataTypes.MAP(parts.get(0), parts.get(1));
                case ROW ->
                        DataTypes.ROW(
                                IntStream.range(0, parts.size())
                                        .mapToObj(
                                                i ->
                                                        DataTypes.FIELD(
                                                                DataType.getFieldNames(type).get(i),
                                                                parts.get(i)))
                                        .toList());
                default -> type;
            };
        }
    }

    /** Lets results of all types share a column. */
    public static class AsPlain extends ScalarFunction {
        public String eval(Object... columns) {
            return Plain.text(Row.of(columns));
        }

        public String eval(Object column) {
            return Plain.text(Row.of(column));
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .outputTypeStrategy(TypeStrategies.explicit(DataTypes.STRING()))
                    .build();
        }
    }
}
