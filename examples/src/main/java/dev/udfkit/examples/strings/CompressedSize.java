package dev.udfkit.examples.strings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.flink.util.Preconditions.checkArgument;

import dev.udfkit.sdk.JobParameters;
import dev.udfkit.sdk.UnaryScalar;
import java.util.zip.Deflater;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.functions.FunctionContext;

/** How many bytes a text takes once compressed, at the level that a job parameter sets. */
public class CompressedSize extends UnaryScalar<String, Integer> {
    private static final ConfigOption<Integer> LEVEL =
            ConfigOptions.key("compression.level").intType().defaultValue(6);

    // Transient: Flink serializes the function, and each task opens its own copy.
    @SuppressWarnings("NullAway.Init") // Set in open.
    private transient Deflater deflater;

    @Override
    public void open(FunctionContext context) {
        int level = JobParameters.get(context, LEVEL);
        checkArgument(
                level >= 0 && level <= 9,
                "The job parameter '%s' is %s. Set it to a level from 0 to 9.",
                LEVEL.key(),
                level);
        deflater = new Deflater(level);
    }

    @Override
    protected Integer apply(String text) {
        deflater.reset();
        deflater.setInput(text.getBytes(UTF_8));
        deflater.finish();
        byte[] discarded = new byte[512];
        int size = 0;
        while (!deflater.finished()) {
            size += deflater.deflate(discarded);
        }
        return size;
    }

    @Override
    public void close() {
        // Flink also calls close when open has failed.
        if (deflater != null) {
            deflater.end();
        }
    }
}
