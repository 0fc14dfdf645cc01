package dev.udfkit.examples.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.udfkit.sdk.JobParameters;
import dev.udfkit.sdk.SqlFunction;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.FunctionContext;

/** An async method with resources, which each subtask creates and closes. */
public final class Rates implements AutoCloseable {
    static final ConfigOption<String> SERVICE =
            ConfigOptions.key("rates.url").stringType().noDefaultValue();
    private static final int TIMEOUT_MILLIS = 10_000;

    private final String service;
    private final ExecutorService requests = Executors.newFixedThreadPool(4);

    Rates(FunctionContext context) {
        service = JobParameters.get(context, SERVICE);
    }

    /** What one unit of a currency is worth in euros, or NULL if the service does not know it. */
    @SqlFunction(deterministic = false)
    public @DataTypeHint("DECIMAL(12, 6)") CompletionStage<Optional<BigDecimal>> euroRate(
            String currency) {
        return CompletableFuture.supplyAsync(() -> fetch(currency), requests);
    }

    @Override
    public void close() {
        requests.shutdownNow();
    }

    private Optional<BigDecimal> fetch(String currency) {
        try (InputStream body = request(currency)) {
            return Optional.of(new BigDecimal(new String(body.readAllBytes(), UTF_8)));
        } catch (FileNotFoundException unknownCurrency) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private InputStream request(String currency) throws IOException {
        URI address = URI.create(service + "?currency=" + URLEncoder.encode(currency, UTF_8));
        URLConnection connection = address.toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        return connection.getInputStream();
    }
}
