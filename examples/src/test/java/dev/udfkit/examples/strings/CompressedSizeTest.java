package dev.udfkit.examples.strings;

import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedSizeTest {
    @ParameterizedTest
    @ValueSource(strings = {"high", "10"})
    void namesAWrongLevel(String level) {
        var function =
                assertThatScalar(CompressedSize.class).withJobParameter("compression.level", level);

        function.given("text").fails().hasMessageContainingAll("compression.level", level);
    }
}
