package dev.udfkit.examples.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.Map;

/** Stands in for a service of exchange rates, on a free port of the loopback interface. */
public final class RateStub implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final Map<String, String> RATES =
            Map.of("currency=EUR", "1", "currency=USD", "0.9215", "currency=JPY", "0.0061");

    private final HttpServer server;

    @SuppressWarnings("AddressSelection") // A literal address has no other to select.
    public RateStub() throws IOException {
        server = HttpServer.create(new InetSocketAddress(HOST, 0), 0);
        server.createContext("/rate", RateStub::answer);
        server.start();
    }

    public String url() {
        return "http://" + HOST + ":" + server.getAddress().getPort() + "/rate";
    }

    private static void answer(HttpExchange exchange) throws IOException {
        String rate = RATES.get(String.valueOf(exchange.getRequestURI().getRawQuery()));
        exchange.getResponseHeaders().set("Connection", "close");
        if (rate == null) {
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, -1);
        } else {
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, rate.length());
            exchange.getResponseBody().write(rate.getBytes(UTF_8));
        }
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
