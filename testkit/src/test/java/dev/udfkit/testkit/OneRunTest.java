package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatStreamAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.StreamAverage;
import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.samples.DoubleSum;
import dev.udfkit.testkit.samples.JoinedText;
import dev.udfkit.testkit.samples.PeakValue;
import dev.udfkit.testkit.verdicts.ExcusedCrash;
import dev.udfkit.testkit.verdicts.TotalWidth;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.util.Preconditions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.opentest4j.AssertionFailedError;

/** One run names every fault, each once. */
public class OneRunTest {
    private static final Pattern FINDING = Pattern.compile("(?m)^\\[(\\w+)] ");

    /** Crashes on a NULL value, and on a weight of 3. Its merge drops the weight. */
    public static class ThreeFaults extends WeightedAvg {
        @Override
        public void accumulate(Acc acc, Long value, Integer weight) {
            if (Objects.equals(weight, 3)) {
                throw new IllegalStateException("three");
            }
            super.accumulate(acc, value.longValue(), weight);
        }

        @Override
        public void merge(Acc acc, Iterable<Acc> others) {
            others.forEach(other -> acc.sum += other.sum);
        }
    }

    @Test
    void wrongResultsComeFirstCrashesNextAndNullLast() {
        Reports.onSeeds(
                () ->
                        assertThat(findings(assertThatAggregate(ThreeFaults.class)))
                                .containsExactly("Merge", "ValidInput", "NullArguments"));
        assertMatchesFile(
                "three-faults",
                failureOf(assertThatAggregate(ThreeFaults.class)::obeysLaws)
                        .getMessage()
                        .replaceAll("(NullPointerException).*", "$1"));
    }

    /** Joins in order of arrival, but puts the later part first when it merges. */
    public static class JoinsBadly extends AggregateFunction<String, String[]> {
        @Override
        public String[] createAccumulator() {
            return new String[] {""};
        }

        public void accumulate(String[] joined, Integer value) {
            joined[0] += value + ";";
        }

        public void merge(String[] joined, Iterable<String[]> others) {
            others.forEach(other -> joined[0] = other[0] + joined[0]);
        }

        @Override
        public String getValue(String[] joined) {
            return joined[0];
        }
    }

    @Test
    void functionThatDependsOnOrderIsCheckedOnAsOrderSensitive() {
        assertThat(findings(assertThatAggregate(JoinsBadly.class)))
                .containsExactly("OrderIndependence", "Merge");
        assertThat(findings(assertThatAggregate(JoinedText.class)))
                .containsExactly("OrderIndependence");
    }

    static Stream<Arguments> oneFaultEach() {
        Stream<Arguments> samples =
                Samples.broken().stream()
                        .map(
                                sample ->
                                        Arguments.of(
                                                Named.of(sample.name(), sample.assertion().get()),
                                                sample.law()));
        return Stream.concat(
                samples,
                Stream.of(
                        fault(WeightedAvg.EmptyRetract.class, Law.RETRACTION),
                        fault(WeightedAvg.EmptyMerge.class, Law.MERGE),
                        fault(WeightedAvg.MergeOverwrites.class, Law.MERGE),
                        fault(WeightedAvg.RetractThrows.class, Law.RETRACTION_BEFORE_MERGE),
                        fault(WeightedAvg.GetValueResets.class, Law.PURE_GET_VALUE),
                        fault(WeightedAvg.StateInFunction.class, Law.INDEPENDENT_GROUPS),
                        fault(ExcusedCrash.class, Law.ACCUMULATOR_SERIALIZATION),
                        Arguments.of(
                                assertThatScalar(Calls.LosesItsPrefix.class),
                                Law.FUNCTION_SERIALIZATION),
                        Arguments.of(assertThatScalar(Calls.CloseThrows.class), Law.OPEN_AND_CLOSE),
                        Arguments.of(assertThatScalar(Calls.Alternating.class), Law.DETERMINISM),
                        Arguments.of(assertThatScalar(Calls.Initial.class), Law.VALID_INPUT),
                        Arguments.of(assertThatScalar(Calls.Doubled.class), Law.RESULT_TYPE)));
    }

    @ParameterizedTest
    @MethodSource("oneFaultEach")
    void faultIsNamedOnceAndDoesNotComeBackWhenItsLawIsIgnored(
            FunctionAssert<?> assertion, Law law) {
        assertThat(findings(assertion)).containsExactly(law.toString());

        assertThat(assertion.ignoring(law, "known").obeysLaws().skippedLaws())
                .containsEntry(law, "ignored: known");
    }

    /** Its retract misses sevens, and apart from that it skips a bundle that looks empty. */
    public static class TwoFaultsOfRetraction extends WeightedAvg.MergeSkipsZero {
        @Override
        public void retract(Acc acc, Long value, Integer weight) {
            if (!Objects.equals(value, 7L)) {
                super.retract(acc, value, weight);
            }
        }
    }

    @Test
    void ignoringALawTurnsOffNoOther() {
        assertThat(
                        findings(
                                assertThatAggregate(TwoFaultsOfRetraction.class)
                                        .ignoring(Law.RETRACTION, "known")))
                .containsExactly("RetractionBeforeMerge");
        assertThat(
                        assertThatAggregate(WeightedAvg.class)
                                .ignoring(Law.MERGE, "unused")
                                .obeysLaws()
                                .passedLaws())
                .contains(Law.RETRACTION_BEFORE_MERGE);
    }

    @Test
    void ignoredLawDoesNotComeBackInAPlanOrAnExample() {
        assertThatAggregate(WeightedAvg.MergeSkipsZero.class)
                .ignoring(Law.RETRACTION_BEFORE_MERGE, "one phase")
                .given(AggregateExampleTest.WITH_UPDATE)
                .returns(32);
        assertThatAggregate(WeightedAvg.GetValueResets.class)
                .ignoring(Law.PURE_GET_VALUE, "known")
                .onCluster(Plan.GROUP_BY)
                .obeysLaws();
    }

    @Test
    void failureCarriesBothValuesForAnIde() {
        assertThat(failureOf(assertThatAggregate(PeakValue.class)::obeysLaws))
                .isInstanceOfSatisfying(
                        AssertionFailedError.class,
                        error -> {
                            assertThat(error.getExpected().getValue()).isEqualTo("0");
                            assertThat(error.getActual().getValue()).isEqualTo("NULL");
                        });
    }

    public static class NeedsParameter extends Calls.StringLength {
        @Override
        public void open(FunctionContext context) {
            Preconditions.checkNotNull(context.getJobParameter("region", null));
        }
    }

    public static class BadConstructor extends Calls.StringLength {
        public BadConstructor() {
            throw new IllegalStateException("no licence");
        }
    }

    @Test
    void blameFitsTheCause() {
        assertThat(failureOf(assertThatScalar(NeedsParameter.class)::obeysLaws))
                .hasMessageStartingWith("NeedsParameter throws in open")
                .hasMessageContaining(".withJobParameter(\"region\", ");
        assertThat(failureOf(assertThatScalar(RefusalsTest.Calling.class)::obeysLaws))
                .hasMessageEndingWith("assertThatScalar(() -> new Calling(...))");
        assertThat(failureOf(assertThatScalar(BadConstructor.class)::obeysLaws))
                .hasMessage(
                        "BadConstructor throws in its constructor: java.lang.IllegalStateException: no licence");
    }

    public static class DoesNotOpen extends Unusual.CountRows {
        @Override
        public void open(FunctionContext context) {
            throw new IllegalStateException("no model file");
        }
    }

    @Test
    void noInternalClassReachesTheUser(@TempDir Path folder) {
        Path file = folder.resolve("count.state");
        Reports.withProperty(
                "udfkit.record",
                true,
                () -> assertThatAggregate(Unusual.CountRows.class).canRestore(file));
        Stream.<ThrowingCallable>of(
                        () -> assertThatAggregate(DoesNotOpen.class).canRestore(file),
                        () ->
                                assertThatAggregate(TotalWidth.class)
                                        .given(insert(row(null)))
                                        .returns(0),
                        () -> assertThatTable(Calls.WrongFieldClass.class).obeysLaws(),
                        () -> assertThatScalar(Calls.StringLength.class).given("a").returns("b"),
                        () ->
                                assertThatStreamAggregate(StreamAverage.class)
                                        .given(insert("a"))
                                        .returns(0),
                        () ->
                                assertThatAggregate(DoubleSum.class)
                                        .withGenerator(
                                                0, random -> random.nextInt(99) == 0 ? "a" : 1)
                                        .obeysLaws())
                .forEach(
                        check ->
                                assertThat(ExceptionUtils.getThrowableList(catchThrowable(check)))
                                        .isNotEmpty()
                                        .noneMatch(
                                                thrown ->
                                                        thrown.toString()
                                                                .contains("testkit.internal")));
    }

    private static Arguments fault(Class<? extends AggregateFunction<?, ?>> function, Law law) {
        return Arguments.of(Named.of(function.getSimpleName(), assertThatAggregate(function)), law);
    }

    private static List<String> findings(FunctionAssert<?> assertion) {
        return FINDING.matcher(failureOf(assertion::obeysLaws).getMessage())
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
