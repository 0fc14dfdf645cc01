package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatLookup;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.production.Results;
import dev.udfkit.testkit.production.Results.Fresh.Squares;
import java.util.List;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lookup functions get examples and laws, with the types that the test names. */
class LookupTest {
    @ParameterizedTest
    @ValueSource(classes = {Results.Fresh.Squares.class, Results.Fresh.AsyncSquares.class})
    void exampleIsHeldToItsRows(Class<? extends UserDefinedFunction> function) {
        typed(function).given(3).emits(row(3, 9));

        assertThat(failureOf(() -> typed(function).given(3).emits(row(3, 8))))
                .hasMessageContaining("but was: [(3, 9)]");
    }

    @Test
    void exampleInTheManual() {
        assertThatLookup(Squares.class)
                .withKeyTypes("INT")
                .withRowTypes("INT", "BIGINT")
                .given(3)
                .emits(row(3, 9));
    }

    @Test
    void nullForACollectionIsNoRow() {
        typed(Squares.class).given(-1).emitsNothing();
    }

    @Test
    void lawsTakeAReferenceAndNoNullKey() {
        LawReport report =
                typed(Results.Fresh.AsyncSquares.class)
                        .withReference(
                                key ->
                                        List.of(
                                                row(
                                                        key.getField(0),
                                                        (long) key.<Integer>getFieldAs(0)
                                                                * key.<Integer>getFieldAs(0))))
                        .obeysLaws();

        assertThat(report.passedLaws())
                .contains(Law.REFERENCE, Law.FRESH_RESULTS, Law.THREAD_SAFETY);
        assertThat(report.skippedLaws()).containsKey(Law.NULL_ARGUMENTS);
    }

    @Test
    void rowOfOtherTypesBreaksResultType() {
        assertThat(failureOf(() -> typed(Squares.class).withRowTypes("INT", "STRING").obeysLaws()))
                .hasMessageStartingWith("[ResultType] ");
    }

    @Test
    void reusedRowBreaksFreshResults() {
        assertThat(failureOf(() -> typed(Results.Reused.SameRow.class).obeysLaws()))
                .hasMessageStartingWith("[FreshResults] ");
    }

    @Test
    void settingsThatCannotWorkAreRefused() {
        assertThatThrownBy(() -> assertThatLookup(Squares.class).withKeyTypes("INT").obeysLaws())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(".withRowTypes(");
        assertThatThrownBy(() -> typed(Squares.class).withKeyTypes("INTT").obeysLaws())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("INTT");
        assertThatThrownBy(() -> typed(Squares.class).onCluster().obeysLaws())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("drop onCluster()");
    }

    private static LookupAssert typed(Class<? extends UserDefinedFunction> function) {
        return assertThatLookup(function).withKeyTypes("INT").withRowTypes("INT", "BIGINT");
    }
}
