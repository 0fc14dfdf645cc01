package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.result.Grade;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes one test case for each entry, in the format that CI servers read. */
final class JUnitFile {

    private static final String OUTPUT = "system-out";

    private JUnitFile() {}

    static void write(String title, List<PageEntry> entries, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "udfkit: " + title);
            xml.writeAttribute("tests", String.valueOf(entries.size()));
            xml.writeAttribute("failures", count(entries, "failure"));
            xml.writeAttribute("errors", count(entries, "error"));
            xml.writeAttribute("skipped", count(entries, "skipped"));
            xml.writeAttribute(
                    "time", seconds(entries.stream().mapToLong(entry -> entry.millis).sum()));
            for (PageEntry entry : entries) {
                xml.writeCharacters("\n  ");
                writeCase(xml, entry);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.writeCharacters("\n");
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException("Cannot write " + file, e);
        }
    }

    private static void writeCase(XMLStreamWriter xml, PageEntry entry) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", entry.name());
        xml.writeAttribute(
                "name", entry.shortName() + (entry.module.isEmpty() ? "" : " in " + entry.module));
        xml.writeAttribute("time", seconds(entry.millis));
        String remarks = entry.remarks().stream().map(Remark::toString).collect(joining("\n\n\n"));
        String element = elementOf(entry.grade());
        xml.writeStartElement(element);
        if (element.equals(OUTPUT)) {
            xml.writeCharacters((entry.passes() + "\n\n" + remarks).strip());
        } else {
            xml.writeAttribute("message", entry.gist());
            if (entry.grade() != Grade.NOT_RUN) {
                xml.writeAttribute("type", entry.grade().toString());
            }
            xml.writeCharacters(remarks);
        }
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static String elementOf(Grade grade) {
        return grade.isFault() || grade == Grade.CHANGED
                ? "failure"
                : Map.of(Grade.INCONCLUSIVE, "error", Grade.NOT_RUN, "skipped")
                        .getOrDefault(grade, OUTPUT);
    }

    private static String count(List<PageEntry> entries, String element) {
        return String.valueOf(
                entries.stream().filter(entry -> elementOf(entry.grade()).equals(element)).count());
    }

    private static String seconds(long millis) {
        return String.format(Locale.ROOT, "%.3f", millis / 1000.0);
    }
}
