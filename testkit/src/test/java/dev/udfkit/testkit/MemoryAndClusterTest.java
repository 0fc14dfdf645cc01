package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.elapse;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.udfkit.testkit.deploy.JarAssert;
import dev.udfkit.testkit.production.Loading;
import dev.udfkit.testkit.production.Unusable;
import dev.udfkit.testkit.production.Views;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a job does otherwise than plain Java, the laws know. The slow tests ask Flink itself. */
@ExtendWith(SqlExtension.class)
class MemoryAndClusterTest {
    /**
     * Each with the laws' report, a query on the numbers 1 and 2, and the job's rows or failure.
     */
    static Stream<Arguments> broken() {
        return Stream.of(
                arguments(
                        Unusable.ArrayOfObjects.class,
                        "casts the Object[] to Integer[]",
                        "SELECT f(n) FROM t",
                        "ClassCastException"),
                arguments(
                        Unusable.OverflowInARow.class,
                        "Flink turns it into (NULL, NULL)",
                        "SELECT f(n) FROM t",
                        "null, null]], .*null, null"),
                arguments(
                        Unusable.OverflowInAPojo.class,
                        "Flink turns it into [(NULL)]",
                        "SELECT f(n)[1].amount FROM t",
                        "null.*null"),
                arguments(
                        Unusable.OwnMap.class,
                        "Return a GenericMapData",
                        "SELECT f(n)[n] FROM t",
                        "ClassCastException"),
                arguments(
                        Unusable.FlushesInClose.class,
                        " in close, where it is lost",
                        "SELECT x FROM t, LATERAL TABLE(f(n)) AS r (x)",
                        "^\\[]$|endOfInput"));
    }

    static Stream<Arguments> correct() {
        return Stream.of(
                arguments(
                        Unusable.AsyncArrayOfObjects.class,
                        "SELECT f(n) FROM t",
                        "[+I[[1]], +I[[2]]]"),
                arguments(
                        Unusable.NullInARow.class,
                        "SELECT f(n) FROM t",
                        "[+I[+I[1.00, null]], +I[+I[null, null]]]"),
                arguments(Unusable.GenericMap.class, "SELECT f(n)[n] FROM t", "[+I[1], +I[2]]"),
                arguments(
                        Unusable.FlushesInFinish.class,
                        "SELECT x FROM t, LATERAL TABLE(f(n)) AS r (x)",
                        "[+I[1], +I[2]]"),
                arguments(
                        Unusable.CountsAtTheEnd.class,
                        "SELECT x FROM t, LATERAL TABLE(f(n)) AS r (x)",
                        "[+I[2]]"));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void failsInMemory(Class<? extends UserDefinedFunction> function, String report) {
        assertThat(failureOf(check(function)::obeysLaws)).hasMessageContaining(report);
    }

    @ParameterizedTest
    @MethodSource("correct")
    void passesInMemory(Class<? extends UserDefinedFunction> function) {
        assertThat(check(function).obeysLaws().passedLaws())
                .contains(Law.RESULT_TYPE, Law.OPEN_AND_CLOSE);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("broken")
    void goesWrongInAJob(
            Class<? extends UserDefinedFunction> function,
            String report,
            String query,
            String outcome) {
        assertThat(outcomeOf(job().with(function), query)).containsPattern(outcome);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("correct")
    void worksInAJob(Class<? extends UserDefinedFunction> function, String query, String rows) {
        assertThat(outcomeOf(job().with(function), query)).isEqualTo(rows);
        assertThat(check(function).withoutNulls(0).onCluster().obeysLaws().passedPlans())
                .isNotEmpty();
    }

    @Test
    void examplesAndReferencesSeeTheRowsOfFinish() {
        assertThatTable(Unusable.FlushesInFinish.class).given(7).emits(7);
        assertThatTable(Unusable.FlushesInFinish.class).onCluster().given(7).emits(7);
        assertThatTable(Unusable.FlushesInFinish.class)
                .withReference(arguments -> List.of(arguments.getField(0)))
                .obeysLaws();

        assertThat(
                        failureOf(
                                () ->
                                        assertThatTable(Unusable.FlushesInFinish.class)
                                                .given(7)
                                                .emitsNothing()))
                .hasMessageContaining("but was: [7]");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatTable(Unusable.FlushesInClose.class)
                                                .given(7)
                                                .emits(7)))
                .hasMessageContainingAll("but was: []", "emits 7 in close, where it is lost")
                .hasMessageNotContaining("rounding");
    }

    @Test
    void finishAlsoComesAfterNoRows() {
        assertThat(failureOf(check(Unusable.MeanAtTheEnd.class)::obeysLaws))
                .hasMessageStartingWith("[OpenAndClose] MeanAtTheEnd throws in finish");
    }

    @Test
    void entryHasNoValueAfterItsRemovalOnRocksDb() {
        assertThat(
                        failureOf(
                                assertThatAggregate(Views.ReadsWhatItHasRemoved.class)
                                                .onCluster(Plan.ROCKSDB)
                                        ::obeysLaws))
                .hasMessageStartingWith("[DataViews] ReadsWhatItHasRemoved throws")
                .hasMessageContaining("[ROCKSDB] ReadsWhatItHasRemoved throws");
    }

    @Tag("slow")
    @Test
    void entryExpiresBeforeItsAccumulatorInAJob(Sql sql) {
        Duration pause = Duration.ofSeconds(2);
        sql.set("table.exec.state.ttl", "3 s")
                .function("trusts", Views.TrustsItsEntries.class)
                .function("expects", Views.ExpectsExpiry.class)
                .table(
                        "t",
                        "s STRING",
                        insert("a"),
                        elapse(pause),
                        insert("b"),
                        elapse(pause),
                        delete("a"));

        sql.assertThatQuery("SELECT trusts(s) FROM t")
                .fails()
                .hasRootCauseInstanceOf(NullPointerException.class);
        sql.assertThatQuery("SELECT expects(s) FROM t").hasRows(row(1L));
    }

    @Test
    void faultsOfFlinkAreAdviceThatFailsOnlyByName() {
        for (Class<? extends UserDefinedFunction> function :
                List.of(Unusable.OptionalCap.class, Unusable.AsyncEcho.class)) {
            assertThat(check(function).failingOn().obeysLaws().advice())
                    .containsOnlyKeys(Advice.FLINK_FAULT);
            assertThat(failureOf(check(function).failingOn(Advice.FLINK_FAULT)::obeysLaws))
                    .hasMessageStartingWith("[FlinkFault] ");
        }
        assertThat(
                        check(Unusable.AsyncNullArray.class)
                                .obeysLaws()
                                .advice()
                                .get(Advice.FLINK_FAULT))
                .anyMatch(
                        text ->
                                text.contains(
                                        "fails the job if that result or an argument is NULL"));
    }

    @Tag("slow")
    @Test
    void thisFlinkHasThoseFaults() {
        PlainJob capped = job().with(Unusable.OptionalCap.class);
        assertThat(outcomeOf(capped, "SELECT f(n, 5) FROM t")).isEqualTo("[+I[1], +I[2]]");
        assertThat(outcomeOf(capped, "SELECT f(CAST(n AS BIGINT)) FROM t"))
                .isEqualTo("[+I[1], +I[2]]");
        assertThat(outcomeOf(capped, "SELECT f(n) FROM t")).contains("Exception");

        String besideANull =
                "SELECT gap, f(n) FROM (SELECT n, MAX(NULLIF(n, 1)) AS gap FROM t GROUP BY n)";
        assertThat(outcomeOf(job().with(Unusable.AsyncEcho.class), besideANull))
                .isEqualTo("[+I[-1, 1], +I[2, 2]]");
        assertThat(outcomeOf(job().with(Unusable.AsyncNullArray.class), "SELECT f(n) FROM t"))
                .contains("NullPointerException");
    }

    /** The classes are renamed, so that only the jar has them. */
    @Tag("slow")
    @Test
    void classLoadingHoldsExactlyWhereAJobWithTheJarIsRight(@TempDir Path folder)
            throws IOException {
        String source =
                Files.readString(
                        Path.of("src/test/java/dev/udfkit/testkit/production/Loading.java"));
        Javac.compile(
                folder,
                "Loading",
                source.replaceFirst("package .*;", "package shipped;")
                        .replace("fillers.txt", "shipped/fillers.txt"));
        Files.copy(
                Path.of("src/test/resources/fillers.txt"), folder.resolve("shipped/fillers.txt"));
        Path jar = Javac.jar(folder, "shipped");
        String query = "SELECT f('the'), f(SUBSTRING('the', n)) FROM t WHERE n < 2";

        for (Class<?> holder : List.of(Loading.Correct.class, Loading.Broken.class)) {
            for (Class<?> function : holder.getClasses()) {
                String name = function.getName().replace(function.getPackageName(), "shipped");
                assertThat(outcomeOf(job().with(name, jar), query).equals("[+I[true, true]]"))
                        .as(name)
                        .isEqualTo(holder == Loading.Correct.class);
            }
        }
        try (URLClassLoader loader = Javac.loaderOf(jar)) {
            assertThat(
                            failureOf(
                                    check(load(loader, "shipped.Loading$Broken$ReadsAFile"))
                                            ::obeysLaws))
                    .hasMessageContaining("In a jar a resource is no file");
        }
    }

    @Test
    void methodThatThisFlinkLacksIsFoundInMemoryAndInTheJar(@TempDir Path folder)
            throws IOException {
        Javac.compile(
                folder,
                "RowKind",
                "package org.apache.flink.types; public class RowKind { public static int width(String text) { return 0; } public static int height() { return 0; } }");
        Javac.compile(
                folder,
                "Width",
                """
                package shipped;
                import org.apache.flink.types.RowKind;
                public class Width extends org.apache.flink.table.functions.ScalarFunction {
                    public Integer eval(String text) {
                        return "wide".equals(text) ? RowKind.width(text) : text == null ? 0 : 1;
                    }
                    public int ifAvailable() {
                        try { return height(); } catch (Throwable e) { return 0; }
                    }
                    private int height() { return RowKind.height(); }
                    public static void main(String[] arguments) { RowKind.height(); }
                }
                """);
        Path jar = Javac.jar(folder, "shipped");

        assertThat(
                        failureOf(
                                JarAssert.assertThatJar(jar).onJava(Runtime.version().feature())
                                        ::isDeployable))
                .hasMessageContaining(
                        "[MissingMember] Width.java:5 uses RowKind.width(String), which Flink ")
                .hasMessageNotContaining("height");
        try (URLClassLoader loader = Javac.loaderOf(jar)) {
            assertThat(failureOf(check(load(loader, "shipped.Width"))::obeysLaws))
                    .hasMessageContaining("The input is not to blame")
                    .hasMessageNotContaining("Handle the value");
        }
    }

    private static Class<? extends UserDefinedFunction> load(ClassLoader loader, String name) {
        try {
            return loader.loadClass(name).asSubclass(UserDefinedFunction.class);
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private static FunctionAssert<?> check(Class<? extends UserDefinedFunction> function) {
        return TableFunction.class.isAssignableFrom(function)
                ? assertThatTable(function)
                : assertThatScalar(function);
    }

    private static PlainJob job() {
        return new PlainJob(1, 2, 100);
    }

    private static String outcomeOf(PlainJob job, String query) {
        try {
            return job.run(query).toString();
        } catch (RuntimeException | ExceptionInInitializerError e) {
            return ExceptionUtils.getRootCause(e).toString();
        }
    }
}
