package dev.udfkit.runner.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

/** Headless Chromium, through the chromedriver on the PATH, which listens on loopback only. */
final class Browser implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

    private final HttpClient http = HttpClient.newHttpClient();
    private final Process driver;
    private String address;

    Browser(Path profile) throws Exception {
        driver = new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
        try {
            String port =
                    driver.inputReader(UTF_8)
                            .lines()
                            .map(STARTED::matcher)
                            .filter(Matcher::find)
                            .findFirst()
                            .orElseThrow()
                            .group(1);
            address = "http://127.0.0.1:" + port + "/session";
            List<String> flags =
                    new ArrayList<>(
                            List.of(
                                    "--headless",
                                    "--disable-gpu",
                                    "--disable-quic",
                                    "--no-first-run",
                                    "--hide-scrollbars",
                                    "--disable-background-networking",
                                    "--disable-component-update",
                                    "--disable-sync",
                                    "--user-data-dir=" + profile));
            if (System.getProperty("user.name").equals("root")) {
                flags.add("--no-sandbox");
            }
            Map<String, ?> wanted =
                    Map.of(
                            "goog:chromeOptions",
                            Map.of("args", flags),
                            "goog:loggingPrefs",
                            Map.of("browser", "ALL"));
            address +=
                    "/"
                            + post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                                    .get("sessionId")
                                    .asText();
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    void open(Path page, int width, int height, String colorScheme) throws Exception {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        devTools(
                "Emulation.setEmulatedMedia",
                Map.of(
                        "features",
                        List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme))));
        post("/url", Map.of("url", page.toUri().toString()));
    }

    /** Shows the page as it is laid out for paper. */
    void previewPrint() throws Exception {
        devTools("Emulation.setEmulatedMedia", Map.of("media", "print"));
        evaluate("dispatchEvent(new Event('beforeprint'))");
    }

    JsonNode evaluate(String expression) throws Exception {
        return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
    }

    void type(String selector, String text) throws Exception {
        post(element(selector) + "/value", Map.of("text", text));
    }

    void click(String selector) throws Exception {
        post(element(selector) + "/click", Map.of());
    }

    /** Errors, and all that the page's policy has blocked. */
    List<String> console() throws Exception {
        return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
    }

    void screenshot(Path file) throws Exception {
        Files.createDirectories(file.getParent());
        Files.write(
                file,
                Base64.getDecoder()
                        .decode(devTools("Page.captureScreenshot", Map.of()).get("data").asText()));
    }

    @Override
    public void close() {
        List<ProcessHandle> all =
                Stream.concat(driver.descendants(), Stream.of(driver.toHandle())).toList();
        all.forEach(ProcessHandle::destroyForcibly);
        driver.onExit().join();
    }

    private String element(String selector) throws Exception {
        return "/element/"
                + post("/element", Map.of("using", "css selector", "value", selector))
                        .elements()
                        .next()
                        .asText();
    }

    private JsonNode devTools(String command, Map<String, ?> parameters) throws Exception {
        return post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
    }

    private JsonNode post(String path, Map<String, ?> body) throws Exception {
        HttpResponse<String> response =
                http.send(
                        HttpRequest.newBuilder(URI.create(address + path))
                                .version(HttpClient.Version.HTTP_1_1)
                                .timeout(Duration.ofMinutes(2))
                                .POST(
                                        HttpRequest.BodyPublishers.ofString(
                                                JSON.writeValueAsString(body)))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body()).get("value");
    }
}
