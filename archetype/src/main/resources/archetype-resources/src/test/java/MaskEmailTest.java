package ${package};

import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;

import org.junit.jupiter.api.Test;

class MaskEmailTest {
    @Test
    void keepsOnlyTheDomain() {
        assertThatScalar(MaskEmail.class).given("ada@example.com").returns("***@example.com");
    }

    @Test
    void hidesAllOfWhatIsNoAddress() {
        assertThatScalar(MaskEmail.class).given("ada").returns("***");
    }
}
