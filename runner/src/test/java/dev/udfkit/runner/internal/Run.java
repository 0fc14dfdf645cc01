package dev.udfkit.runner.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.command.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.lang3.StringUtils;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** One run of the command on a jar, as the plugin would start it. */
record Run(boolean passed, String output, Path reports) {
    /** The options are written as KEY=VALUE. */
    static Run of(Path jar, String... options) throws Exception {
        Path scratch = Files.createTempDirectory(jar.getParent(), "run");
        Properties request = new Properties();
        request.setProperty("title", jar.getFileName().toString());
        request.setProperty("module.0.name", "functions");
        request.setProperty("module.0.classes", jar.toString());
        request.setProperty("module.0.jar", Files.isDirectory(jar) ? "" : jar.toString());
        request.setProperty("udfkit.reports", scratch.resolve("reports").toString());
        for (String option : options) {
            request.setProperty(
                    StringUtils.substringBefore(option, "="),
                    StringUtils.substringAfter(option, "="));
        }
        Path file = scratch.resolve("request");
        try (Writer writer = Files.newBufferedWriter(file)) {
            request.store(writer, null);
        }
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Properties before = (Properties) System.getProperties().clone();
        try {
            boolean passed =
                    Main.run("check", file, new Terminal(new PrintStream(output, true, UTF_8)));
            return new Run(
                    passed, output.toString(UTF_8), Path.of(request.getProperty("udfkit.reports")));
        } finally {
            System.setProperties(before);
        }
    }

    /** The line that ends the output for one class, without its level. */
    String line(String name) {
        List<String> lines = output.lines().filter(line -> line.contains(name + ": ")).toList();
        assertThat(lines).as(output).hasSize(1);
        return lines.get(0).replaceFirst("\\[\\w+] +", "").replaceFirst(" {2,}", " ");
    }

    /** For each test case in junit.xml, the element in it and that element's text. */
    Map<String, String> cases() throws Exception {
        NodeList all =
                DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(reports.resolve("junit.xml").toFile())
                        .getElementsByTagName("testcase");
        Map<String, String> cases = new LinkedHashMap<>();
        for (int i = 0; i < all.getLength(); i++) {
            Element each = (Element) all.item(i);
            cases.put(
                    each.getAttribute("classname"),
                    each.getFirstChild().getNodeName() + " " + each.getTextContent());
        }
        return cases;
    }

    String page() throws IOException {
        return Files.readString(reports.resolve("report.html"));
    }
}
