package dev.udfkit.examples.payments;

import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.examples.RecordedReport;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaymentsExampleTest {
    @Test
    void theScriptGivesTheseRows() throws Exception {
        RecordedReport report = RecordedReport.of("payments");

        assertThat(report.after("Dead letters"))
                .containsExactly(
                        "+I[{\"id\": \"d\", \"currency\": \"EUR\"}, java.io.IOException: no amount]",
                        "+I[{\"id\": \"e\", \"amount\": 1e12, \"currency\": \"JPY\"}, the field 'amount' of the result does not fit DECIMAL(12, 2).]");
        assertThat(report.after("Fees"))
                .containsExactly("+I[a, 1.65, 1.65]", "+I[b, 70.26, 50.00]", "+I[c, 0.45, 0.45]");
        assertThat(report.after("Any array")).startsWith("+I[[EUR], [100.00, -100.00]]");
        assertThat(report.after("Rates"))
                .containsExactly("+I[a, 1.000000]", "+I[b, 0.921500]", "+I[c, null]");
    }

    @Test
    void fee() {
        assertThatScalar(Fees_CardFee.class).given(100, 140, 25, false).returns(1.65);
        assertThatScalar(Fees_CardFee.class).onCluster().obeysLaws();
    }

    @Test
    void parser() {
        assertThatScalar(Messages_ParsePayment.class)
                .given("{}")
                .returns(row(null, null, null, "java.io.IOException: no id"));
        assertThatScalar(Messages_ParsePayment.class).onCluster().obeysLaws();
    }

    @Test
    void genericFunction() {
        assertThatScalar(Lists_TakeLast.class).given(List.of(1, 2, 3), 2).returns(List.of(2, 3));
        assertThatScalar(Lists_TakeLast.class).onCluster().obeysLaws();
    }

    @Test
    void lookup() throws Exception {
        try (RateStub stub = new RateStub()) {
            assertThatScalar(Rates_EuroRate.class)
                    .withJobParameter("rates.url", stub.url())
                    .withSamples(0, "EUR", "USD")
                    .onCluster()
                    .obeysLaws();
        }
    }
}
