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
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.types.RowKind;

/**
 * The file that users commit. Each line is a keyword and its values, separated by " | ", with bytes
 * in Base64. It opens with the format's version and closes with a checksum of the lines between.
 *
 * <p>Files of every released version must stay readable, and that includes the wording of types and
 * of values in them.
 */
public final class StateFile {
    private static final String FORMAT = "udfkit-state";
    private static final int VERSION = 2;
    private static final String SEPARATOR = " | ";
    private static final long MAX_BYTES = 16 << 20;

    private StateFile() {}

    public static void write(Path file, String function, List<RecordedState> recordings)
            throws IOException {
        List<String> lines = new ArrayList<>(List.of(line(FORMAT, String.valueOf(VERSION))));
        for (RecordedState recording : recordings) {
            lines.add(line("overload", recording.flink, recording.arguments));
            recording.fields.forEach((path, type) -> lines.add(line("field", type, path)));
            recording.rawFields.forEach((path, type) -> lines.add(line("raw-field", type, path)));
            for (RecordedState.Group group : recording.groups) {
                lines.add(line("group", encode(group.state), encode(group.before), group.rows));
                group.sequels.forEach(
                        sequel ->
                                lines.add(
                                        line(
                                                "then",
                                                sequel.name,
                                                encode(sequel.steps),
                                                sequel.result)));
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
    public static List<RecordedState> read(Path file) throws IOException {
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
        } else if (IntStream.rangeClosed(1, VERSION)
                .mapToObj(version -> line(FORMAT, String.valueOf(version)))
                .noneMatch(lines.get(0)::equals)) {
            throw new IOException(
                    "has format "
                            + lines.get(0).substring(FORMAT.length() + SEPARATOR.length())
                            + ", and this udfkit reads formats up to "
                            + VERSION
                            + ". Use a newer udfkit");
        }
        String last = lines.remove(lines.size() - 1);
        if (!last.equals(line("checksum", checksum(lines)))) {
            throw new IOException(
                    "is damaged: it was cut short or edited, and its checksum does not match. Restore it from version control");
        }
        List<String> body = lines.subList(1, lines.size());
        return parse(lines.get(0).equals(line(FORMAT, "1")) ? fromFormat1(body) : body);
    }

    /**
     * That has a group's first row in place of all, which each result but the first goes on with.
     */
    private static List<String> fromFormat1(List<String> lines) {
        List<String> migrated = new ArrayList<>();
        String firstRow = "";
        for (String line : lines) {
            if (line.startsWith("arguments")) {
                migrated.add(line("overload", "", values(line, 2)[1]));
            } else if (line.startsWith("group")) {
                String[] group = values(line, 4);
                firstRow = group[2];
                migrated.add(line("group", group[1], "", group[3]));
            } else if (line.startsWith("result")) {
                String[] result = values(line, 3);
                RowKind kind =
                        result[1].equals(AccumulatorRecorder.RETRACT)
                                ? RowKind.DELETE
                                : RowKind.INSERT;
                migrated.add(
                        line(
                                "then",
                                result[1],
                                result[1].equals(Recorder.RESTORED)
                                        ? ""
                                        : kind.shortString() + firstRow,
                                result[2]));
            } else {
                migrated.add(line);
            }
        }
        return migrated;
    }

    private static List<RecordedState> parse(List<String> lines) {
        Deque<RecordedState> recordings = new ArrayDeque<>();
        for (String line : lines) {
            String[] values =
                    values(line, line.startsWith("group") || line.startsWith("then") ? 4 : 3);
            switch (values[0]) {
                case "overload":
                    recordings.add(new RecordedState(values[1], values[2]));
                    break;
                case "field":
                    recordings.getLast().fields.put(values[2], values[1]);
                    break;
                case "raw-field":
                    recordings.getLast().rawFields.put(values[2], values[1]);
                    break;
                case "group":
                    recordings
                            .getLast()
                            .groups
                            .add(
                                    new RecordedState.Group(
                                            values[3], decode(values[1]), steps(values[2])));
                    break;
                default:
                    List<RecordedState.Group> groups = recordings.getLast().groups;
                    groups.get(groups.size() - 1)
                            .sequels
                            .add(new RecordedState.Sequel(values[1], steps(values[2]), values[3]));
            }
        }
        return List.copyOf(recordings);
    }

    /** Only the last value of a line may hold the separator. */
    private static String[] values(String line, int count) {
        return line.split(Pattern.quote(SEPARATOR), count);
    }

    private static String encode(List<RecordedState.StoredStep> steps) {
        return steps.stream()
                .map(
                        step ->
                                step.kind.shortString()
                                        + step.values.stream()
                                                .map(StateFile::encode)
                                                .collect(joining(",")))
                .collect(joining(";"));
    }

    private static List<RecordedState.StoredStep> steps(String text) {
        return Arrays.stream(StringUtils.split(text, ';'))
                .map(
                        step ->
                                new RecordedState.StoredStep(
                                        Arrays.stream(RowKind.values())
                                                .filter(kind -> step.startsWith(kind.shortString()))
                                                .findFirst()
                                                .orElseThrow(),
                                        Arrays.stream(StringUtils.split(step.substring(2), ','))
                                                .map(StateFile::decode)
                                                .collect(toList())))
                .collect(toList());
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
