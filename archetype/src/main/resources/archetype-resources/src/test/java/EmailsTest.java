package ${package};

import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;

import org.junit.jupiter.api.Test;

/** The compiler writes the Flink function Emails_MaskEmail for the method Emails.maskEmail. */
class EmailsTest {
    @Test
    void keepsOnlyTheDomain() {
        assertThatScalar(Emails_MaskEmail.class).given("ada@example.com").returns("***@example.com");
    }

    @Test
    void hidesAllOfWhatIsNoAddress() {
        assertThatScalar(Emails_MaskEmail.class).given("ada").returns("***");
    }
}
