package dev.udfkit.testkit.internal.laws.upgrade;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.text.TextFiles;
import dev.udfkit.testkit.internal.core.value.Bytes;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * The file that users commit. Each line is a keyword and its values, separated by " | ", with bytes
 * in Base64. It opens with the format's version and closes with a checksum of the lines between.
 *
 * <p>Files of every released version must stay readable, and that includes the wording of types and
 * of values in them.
 */
final class StateFile {
    private static final String FORMAT = "udfkit-state";
    private static final int VERSION = 1;
    private static final String SEPARATOR = " | ";
    private static final long MAX_BYTES = 16 << 20;

    private StateFile() {}

    static void write(Path file, String function, List<RecordedState> recordings)
            throws IOException {
        List<String> lines = new ArrayList<>(List.of(line(FORMAT, String.valueOf(VERSION))));
        for (RecordedState recording : recordings) {
            lines.add(line("arguments", recording.arguments));
            recording.fields.forEach((path, type) -> lines.add(line("field", type, path)));
            recording.rawFields.forEach((path, type) -> lines.add(line("raw-field", type, path)));
            for (RecordedState.Group group : recording.groups) {
                lines.add(
                        line(
                                "group",
                                encode(group.state),
                                group.firstRow.stream()
                                        .map(StateFile::encode)
                                        .collect(joining(",")),
                                group.rows));
                group.results.forEach((after, result) -> lines.add(line("result", after, result)));
            }
        }
        lines.add(line("checksum", checksum(lines)));
        lines.add(
                0,
                "# The state of "
                        + function
                        + " as released. Commit this file, and do not edit it.");
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        Files.writeString(file, String.join("\n", lines) + "\n", StandardOpenOption.CREATE_NEW);
    }

    /** The message of an exception completes a sentence that starts with the file's name. */
    static List<RecordedState> read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new IOException(
                    "is larger than " + (MAX_BYTES >> 20) + " MiB, which no state file is");
        }
        List<String> lines;
        try {
            lines =
                    TextFiles.read(file)
                            .lines()
                            .map(String::strip)
                            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                            .collect(toList());
        } catch (CharacterCodingException e) {
            throw new IOException("is not UTF-8 text", e);
        }
        if (lines.isEmpty() || !lines.get(0).startsWith(FORMAT + SEPARATOR)) {
            throw new IOException("is not a state file: it does not open with " + FORMAT);
        } else if (!lines.get(0).equals(line(FORMAT, String.valueOf(VERSION)))) {
            throw new IOException(
                    "has format "
                            + lines.get(0).substring(FORMAT.length() + SEPARATOR.length())
                            + ", and this udfkit reads format "
                            + VERSION
                            + ". Use a newer udfkit");
        }
        String last = lines.remove(lines.size() - 1);
        if (!last.equals(line("checksum", checksum(lines)))) {
            throw new IOException(
                    "is damaged: it was cut short or edited, and its checksum does not match. Restore it from version control");
        }
        return parse(lines.subList(1, lines.size()));
    }

    private static List<RecordedState> parse(List<String> lines) {
        Deque<RecordedState> recordings = new ArrayDeque<>();
        for (String line : lines) {
            // Only the last value of a line may hold the separator.
            String[] values =
                    line.split(
                            Pattern.quote(SEPARATOR),
                            line.startsWith("group") ? 4 : line.startsWith("arguments") ? 2 : 3);
            switch (values[0]) {
                case "arguments":
                    recordings.add(new RecordedState(values[1]));
                    break;
                case "field":
                    recordings.getLast().fields.put(values[2], values[1]);
                    break;
                case "raw-field":
                    recordings.getLast().rawFields.put(values[2], values[1]);
                    break;
                case "group":
                    List<Bytes> firstRow =
                            values[2].isEmpty()
                                    ? List.of()
                                    : Arrays.stream(values[2].split(",", -1))
                                            .map(StateFile::decode)
                                            .collect(toList());
                    recordings
                            .getLast()
                            .groups
                            .add(new RecordedState.Group(values[3], decode(values[1]), firstRow));
                    break;
                default:
                    List<RecordedState.Group> groups = recordings.getLast().groups;
                    groups.get(groups.size() - 1).results.put(values[1], values[2]);
            }
        }
        return List.copyOf(recordings);
    }

    private static String line(String... values) {
        return String.join(SEPARATOR, values);
    }

    /** A dash stands for no bytes, which is how NULL is serialized. */
    private static String encode(Bytes bytes) {
        return bytes.toArray().length == 0
                ? "-"
                : Base64.getEncoder().encodeToString(bytes.toArray());
    }

    private static Bytes decode(String text) {
        return new Bytes(text.equals("-") ? new byte[0] : Base64.getDecoder().decode(text));
    }

    private static String checksum(List<String> lines) {
        CRC32 crc = new CRC32();
        crc.update(String.join("\n", lines).getBytes(StandardCharsets.UTF_8));
        return String.format("%08x", crc.getValue());
    }
}
