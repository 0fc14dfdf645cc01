package dev.udfkit.sdk;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The checker and the sdk each state which overloads can be retracted, and must agree. */
class OverloadRulesTest {
    private static final String FINE = "fine";

    /** The finding, the superclass, and the methods. Without a name, one is an accumulate. */
    private static final String CASES =
            """
            fine                | Tally | (Tallies g); (Tallies g, Long v); (Tallies g, String a, String b)
            fine                | Tally | (Tallies g, String a); (Tallies g, String a, Long b, Long... vs)
            fine                | Tally | (Tallies g, String a, @DataTypeHint(inputGroup = InputGroup.ANY) Object... vs)
            fine                | Tally | (Tallies g, long v); (TallyAccumulator g, long a, long b)
            AmbiguousRetraction | Tally | (Tallies g, long v); (TallyAccumulator g, double v)
            AmbiguousRetraction | Tally | (Tallies g, long v); (Tallies g, double v)
            AmbiguousRetraction | Tally | (Tallies g, long v); (Tallies g, @DataTypeHint(inputGroup = InputGroup.ANY) Object v)
            AmbiguousRetraction | Tally | (Tallies g, Long v); (Tallies g, String v)
            AmbiguousRetraction | Tally | (Tallies g, double v); (Tallies g, int v, int... vs)
            AmbiguousRetraction | Tally | (Tallies g, Long a, Long b); (Tallies g, String... vs)
            AmbiguousRetraction | Tally | (Tallies g, Long... vs); (Tallies g, String a, String... vs)
            AmbiguousRetraction | TableTally | (Tallies g, Long v); (Tallies g, String v)
            fine                | OwnTypes | (Tallies g, Object... vs)
            fine                | OwnTypes | (Tallies g, String... vs)
            fine                | OwnTypes | (Tallies g, String a, long... vs)
            fine                | OwnTypes | (Tallies g, String a, String[] vs)
            AmbiguousRetraction | OwnTypes | (Tallies g, long v); (Tallies g, double v)
            AmbiguousRetraction | OwnTypes | (Tallies g, String a, Object... vs)
            AmbiguousRetraction | OwnTypes | (Tallies g, String a, String... vs)
            AmbiguousRetraction | OwnTypes | (Tallies g, String[]... vs)
            fine                | Hidden<String> | (Tallies g, String v)
            AmbiguousRetraction | Hidden<Number> | (Tallies g, Integer v)
            fine                | Unary | (Acc a, String v)
            fine                | Unary implements Undo | (Acc a, String v); retract(Acc a, String v)
            RetractMismatch     | Unary implements Undo | (Acc a, String v)
            RetractMismatch     | Unary implements Undo | (Acc a, long v)
            RetractMismatch     | Unary implements Undo | (Acc a, Long v, Long w)
            RetractMismatch     | Unary implements Undo | (Acc a, String v); retract(Acc a, Integer v)
            RetractMismatch     | UnaryRows implements Undo | (Acc a, String v)
            fine                | Binary implements UndoTwo | (Acc a, Long v); retract(Acc a, Long v)
            RetractMismatch     | Binary implements UndoTwo | (Acc a, String v, Long w)
            RetractMismatch     | BinaryRows implements UndoTwo | (Acc a, String v, Long w)
            fine                | Sorted | (OrderedAccumulator a, String v); retract(OrderedAccumulator a, String v)
            RetractMismatch     | Sorted | (OrderedAccumulator a, String v)
            RetractMismatch     | SortedRows | (OrderedAccumulator a, String v)
            RetractMismatch     | SortedPairs | (OrderedAccumulator a, String v, Long w)
            RetractMismatch     | SortedPairRows | (OrderedAccumulator a, String v, Long w)
            """;

    private static final String HEAD =
            """
            import dev.udfkit.sdk.*; import dev.udfkit.sdk.ordered.*; import dev.udfkit.sdk.tally.*;
            import java.util.Map; import java.util.stream.Stream; import org.apache.flink.util.Collector;
            import org.apache.flink.table.annotation.*; import org.apache.flink.table.types.inference.*;
            %s public class Cases {
            public static class Acc { public long n; }
            public abstract static class Tally extends TallyAggregate<Long> { protected Long getValue(Tallies g) { return 0L; } }
            public abstract static class TableTally extends TallyTableAggregate<Long> { protected Stream<Long> compute(Tallies g) { return Stream.of(); } }
            public abstract static class OwnTypes extends Tally { public TypeInference getTypeInference(org.apache.flink.table.catalog.DataTypeFactory t) { return TypeInference.newBuilder().accumulatorTypeStrategy(TypeStrategies.explicit(accumulatorType(t))).outputTypeStrategy(TypeStrategies.argument(0)).build(); } }
            abstract static class Hidden<V> extends OwnTypes { public void accumulate(Tallies g, V v) {} }
            public interface Undo extends Retractable<Long, Acc> { default void remove(Acc a, Long v) {} }
            public interface UndoTwo extends BinaryRetractable<Long, Long, Acc> { default void remove(Acc a, Long v, Long w) {} }
            public abstract static class Unary extends UnaryAggregate<Long, Acc, Long> { public Acc createAccumulator() { return new Acc(); } public void add(Acc a, Long v) {} public Long getValue(Acc a) { return 0L; } }
            public abstract static class Binary extends BinaryAggregate<Long, Long, Acc, Long> { public Acc createAccumulator() { return new Acc(); } public void add(Acc a, Long v, Long w) {} public Long getValue(Acc a) { return 0L; } }
            public abstract static class UnaryRows extends UnaryTableAggregate<Long, Acc, Long> { public Acc createAccumulator() { return new Acc(); } public void add(Acc a, Long v) {} protected void emit(Acc a, Collector<Long> out) {} }
            public abstract static class BinaryRows extends BinaryTableAggregate<Long, Long, Acc, Long> { public Acc createAccumulator() { return new Acc(); } public void add(Acc a, Long v, Long w) {} protected void emit(Acc a, Collector<Long> out) {} }
            public abstract static class Sorted extends OrderedAggregate<Long, Long> { protected Long compute(OrderedValues<Long> v) { return 0L; } }
            public abstract static class SortedRows extends OrderedTableAggregate<Long, Long> { protected Stream<Long> compute(OrderedValues<Long> v) { return Stream.of(); } }
            public abstract static class SortedPairs extends BinaryOrderedAggregate<Long, Long, Long> { protected Long compute(OrderedValues<Map.Entry<Long, Long>> v) { return 0L; } }
            public abstract static class SortedPairRows extends BinaryOrderedTableAggregate<Long, Long, Long> { protected Stream<Long> compute(OrderedValues<Map.Entry<Long, Long>> v) { return Stream.of(); } }
            """;

    private record Case(String finding, String parent, String methods) {
        static Case parse(String line) {
            String[] cells = line.split(" *\\| ", -1);
            return new Case(cells[0], cells[1], cells[2]);
        }

        String source(int number) {
            return Arrays.stream(methods.split("; ", -1))
                    .map(
                            method ->
                                    "public void "
                                            + method.replaceFirst("^\\(", "accumulate(")
                                            + " {}")
                    .collect(
                            joining(
                                    " ",
                                    "public static class F" + number + " extends " + parent + " {",
                                    "}\n"));
        }
    }

    @TestFactory
    Stream<DynamicTest> theCheckerAndThePlannerAgree(@TempDir Path folder) throws IOException {
        List<Case> cases = CASES.lines().map(Case::parse).toList();
        String classes =
                IntStream.range(0, cases.size())
                        .mapToObj(i -> cases.get(i).source(i))
                        .collect(joining("", "", "}"));
        List<Diagnostic<? extends JavaFileObject>> findings =
                compile(HEAD.formatted("") + classes, folder);
        assertThat(findings).allMatch(finding -> finding.getLineNumber() > HEAD.lines().count());
        assertThat(compile(HEAD.formatted("@SuppressWarnings(\"udfkit\")") + classes, folder))
                .isEmpty();
        URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
        DataTypeFactory types =
                ((TableEnvironmentInternal) Flink.tables(Map.of()))
                        .getCatalogManager()
                        .getDataTypeFactory();

        List<DynamicTest> tests = new ArrayList<>();
        for (int i = 0; i < cases.size(); i++) {
            Case given = cases.get(i);
            String name = "Cases$F" + i;
            long line = HEAD.lines().count() + 1 + i;
            List<String> found =
                    findings.stream()
                            .filter(finding -> finding.getLineNumber() == line)
                            .map(finding -> finding.getMessage(Locale.ROOT))
                            .toList();
            tests.add(
                    dynamicTest(
                            given.toString(),
                            () -> verify(given, found, loader.loadClass(name), types)));
        }
        return tests.stream();
    }

    private static void verify(
            Case given, List<String> found, Class<?> function, DataTypeFactory types) {
        if (given.finding.equals(FINE)) {
            assertThat(found).as("%s", given).isEmpty();
            plan(function, types);
        } else {
            assertThat(found)
                    .as("%s", given)
                    .singleElement()
                    .asString()
                    .startsWith("[" + given.finding + "]");
            assertThatThrownBy(() -> plan(function, types), "%s", given)
                    .hasStackTraceContaining(function.getName() + " could not retract a row");
        }
    }

    /** What the planner does first with any call. */
    private static void plan(Class<?> function, DataTypeFactory types) {
        UserDefinedFunctionHelper.instantiateFunction(
                        function.asSubclass(UserDefinedFunction.class))
                .getTypeInference(types);
    }

    private static List<Diagnostic<? extends JavaFileObject>> compile(String source, Path folder)
            throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        String path = System.getProperty("java.class.path");
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            javac.getTask(
                            null,
                            files,
                            messages,
                            List.of("-d", folder.toString(), "-cp", path, "--processor-path", path),
                            null,
                            files.getJavaFileObjects(
                                    Files.writeString(folder.resolve("Cases.java"), source)))
                    .call();
        }
        return messages.getDiagnostics();
    }
}
