package dev.udfkit.sdk;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.functions.FunctionContext;

/**
 * Reads typed job parameters in a function's {@code open}. A parameter is declared as one of
 * Flink's own options, and so has the same types and syntax as the rest of the configuration:
 *
 * <pre>{@code
 * static final ConfigOption<Integer> FACTOR = ConfigOptions.key("factor").intType().defaultValue(12);
 *
 * factor = JobParameters.get(context, FACTOR);
 * }</pre>
 */
public final class JobParameters {
    private static final String WHERE =
            "in 'pipeline.global-job-parameters' or with TableConfig.addJobParameter."
                    + " See docs/base-classes.md#job-parameters in udfkit.";

    private JobParameters() {}

    /**
     * Returns the job's value for the parameter, or else its default.
     *
     * @throws IllegalArgumentException if the value does not parse, or there is neither a value nor
     *     a default
     * @throws IllegalStateException in a watermark that is pushed into the source, where Flink
     *     gives no job parameters
     */
    public static <T> T get(FunctionContext context, ConfigOption<T> parameter) {
        T value;
        try {
            value = valuesOf(context, parameter).get(parameter);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Bad job parameter. " + e.getMessage() + " Correct it " + WHERE, e);
        } catch (TableException e) {
            // The default would be a silent, wrong answer wherever the job has set the parameter.
            throw new IllegalStateException(
                    "Flink gives no job parameters here, so '"
                            + parameter.key()
                            + "' cannot be read. That happens in a watermark that is pushed into the"
                            + " source, as with Kafka, and in the computed column that it uses."
                            + " Pass the value to the function as an argument."
                            + " See docs/base-classes.md#job-parameters in udfkit.",
                    e);
        }
        if (value == null) {
            throw new IllegalArgumentException(
                    "The job parameter '" + parameter.key() + "' has no default. Set it " + WHERE);
        }
        return value;
    }

    private static Configuration valuesOf(FunctionContext context, ConfigOption<?> parameter) {
        List<String> keys = new ArrayList<>(List.of(parameter.key()));
        parameter.fallbackKeys().forEach(fallback -> keys.add(fallback.getKey()));
        Configuration values = new Configuration();
        for (String key : keys) {
            String text = context.getJobParameter(key, null);
            if (text != null) {
                values.setString(key, text);
            }
        }
        return values;
    }
}
