package dev.udfkit.testkit.internal.sql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.core.value.Closeness;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowDifferenceTest {
    @Test
    void noiseInOneColumnDoesNotSpoilTheOrderOfTheNext() {
        assertThat(
                        between(
                                        List.of(of(1.0, 5.0), of(Math.nextUp(1.0), 3.0)),
                                        List.of(
                                                of(Math.nextUp(1.0), Math.nextUp(5.0)),
                                                of(1.0, Math.nextUp(3.0))))
                                .isEmpty())
                .isTrue();
    }

    @Test
    void nestedNumbersAreCloseToo() {
        Struct expected = of(List.of(0.3), Map.of("k", 0.3), Double.NaN, null);

        assertThat(
                        between(
                                        List.of(expected),
                                        List.of(
                                                of(
                                                        List.of(0.1 + 0.2),
                                                        Map.of("k", 0.1 + 0.2),
                                                        Double.NaN,
                                                        null)))
                                .isEmpty())
                .isTrue();
        assertThat(
                        between(
                                        List.of(expected),
                                        List.of(
                                                of(
                                                        List.of(0.3),
                                                        Map.of("k", 0.31),
                                                        Double.NaN,
                                                        null)))
                                .isEmpty())
                .isFalse();
    }

    @Test
    void duplicatesCount() {
        assertThat(
                        between(
                                        List.of(of("a"), of("a"), of("b")),
                                        List.of(of("a"), of("b"), of("b"), of("c")))
                                .summary())
                .isEqualTo("1 missing, 2 unexpected");
    }

    /** Neighbours are close to each other in the first column, so it separates no rows. */
    @Test
    void oneWrongRowIsFoundAmongManyThatDifferInTheirLastDigits() {
        List<Struct> expected = new ArrayList<>();
        List<Struct> actual = new ArrayList<>();
        for (int i = 1; i <= 100_000; i++) {
            expected.add(of(1.7e12 + i, i / 7.0));
            actual.add(of(Math.nextUp(1.7e12 + i), Math.nextDown(i / 7.0)));
        }
        Collections.shuffle(actual, new Random(1));
        assertThat(between(expected, actual).isEmpty()).isTrue();

        actual.set(0, of(1.7e12, -1.0));
        assertThat(between(expected, actual).summary()).isEqualTo("1 missing, 1 unexpected");
    }

    private static RowDifference between(List<Struct> expected, List<Struct> actual) {
        return new RowDifference(expected, actual, Closeness.TIGHT);
    }

    private static Struct of(Object... fields) {
        return new Struct(Arrays.asList(fields));
    }
}
