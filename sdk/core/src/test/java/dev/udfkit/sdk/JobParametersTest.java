package dev.udfkit.sdk;

import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.Plan;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;

class JobParametersTest {
    public static class Scaled extends UnaryScalar<Integer, Integer> {
        static final ConfigOption<Integer> FACTOR =
                ConfigOptions.key("factor").intType().defaultValue(12);

        private transient int factor;

        @Override
        public void open(FunctionContext context) {
            factor = JobParameters.get(context, FACTOR);
        }

        @Override
        protected Integer apply(Integer value) {
            return value * factor;
        }
    }

    public static class ScaledTime extends UnaryScalar<Integer, Instant> {
        private transient int factor;

        @Override
        public void open(FunctionContext context) {
            factor = JobParameters.get(context, Scaled.FACTOR);
        }

        @Override
        protected Instant apply(Integer ticks) {
            return Instant.ofEpochSecond((long) ticks * factor);
        }
    }

    private static final ConfigOption<Duration> TIMEOUT =
            ConfigOptions.key("timeout").durationType().noDefaultValue().withFallbackKeys("wait");

    @Test
    void reachesARunningAndAFoldedCall() throws Exception {
        TableEnvironment tables = Flink.tables(Map.of());
        tables.getConfig().addJobParameter("factor", "3");
        tables.createTemporarySystemFunction("Scaled", Scaled.class);

        assertThat(
                        Flink.rows(
                                tables.sqlQuery(
                                        "SELECT Scaled(v), Scaled(5) FROM (VALUES 1, 2) AS t(v)")))
                .containsExactlyInAnyOrder(Row.of(3, 15), Row.of(6, 15));
    }

    @Test
    void fallsBackOnOtherKeysAndTheDefault() {
        assertThat(JobParameters.get(job(Map.of("wait", "2 min")), TIMEOUT)).hasMinutes(2);
        assertThat(JobParameters.get(job(Map.of()), Scaled.FACTOR)).isEqualTo(12);
    }

    @Test
    void namesTheParameterAndTheValueThatDoesNotParse() {
        assertThatThrownBy(() -> JobParameters.get(job(Map.of("factor", "1,5")), Scaled.FACTOR))
                .hasMessageContainingAll("'factor'", "'1,5'", "pipeline.global-job-parameters");
    }

    @Test
    void namesARequiredParameterThatIsMissing() {
        assertThatThrownBy(() -> JobParameters.get(job(Map.of()), TIMEOUT))
                .hasMessageContaining("'timeout' has no default");
    }

    @Test
    void explainsThatAPushedWatermarkHasNoParameters() {
        assertThatThrownBy(
                        () ->
                                assertThatScalar(ScaledTime.class)
                                        .onCluster(Plan.WATERMARK)
                                        .given(1)
                                        .returns(Instant.ofEpochSecond(12)))
                .hasMessageContainingAll(
                        "'factor' cannot be read", "Pass the value to the function as an argument");
    }

    private static FunctionContext job(Map<String, String> parameters) {
        return new FunctionContext(null) {
            @Override
            public String getJobParameter(String key, String defaultValue) {
                return parameters.getOrDefault(key, defaultValue);
            }
        };
    }
}
