package dev.udfkit.testkit.internal.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FoldingTest {
    @Test
    void numbersOfEveryClassComeInsideAndKeepTheirClass() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            long least = random.nextBoolean() ? 1 : -8L << random.nextInt(20);
            long most = 8L << random.nextInt(20);
            long drawn = random.nextLong() >> random.nextInt(64);
            for (Number number :
                    List.of(
                            drawn,
                            (int) drawn,
                            (short) drawn,
                            (byte) drawn,
                            drawn / 4.0,
                            drawn / 4f,
                            BigDecimal.valueOf(drawn, 2))) {
                Object folded = Bounds.NONE.atLeast(least).atMost(most).fold(number);

                assertThat(folded).hasSameClassAs(number);
                assertThat(((Number) folded).doubleValue())
                        .isBetween((double) least, (double) most);
            }
        }
    }

    @Test
    void partsTextAndTimesAreBoundedToo() {
        Bounds bounds = Bounds.NONE.atMost(100).inTheseCenturies();

        assertThat(bounds.fold(Arrays.asList(7, 250, null, "7-0250", LocalDate.of(9999, 12, 31))))
                .isEqualTo(Arrays.asList(7, 50, null, "7-0050", LocalDate.of(2000, 12, 31)));
    }
}
