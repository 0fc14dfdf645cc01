package dev.udfkit.runner.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.command.Testkit;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.constructor.StandardConstructor;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** The file that a team commits: settings for single functions, and the findings that are known. */
final class BaselineFile {
    private static final String VERSION = "1";
    private static final String FORMAT = "udfkit-baseline";
    private static final String SETTINGS = "settings";
    private static final String KNOWN = "known";
    private static final String FUNCTION = "function";
    private static final int MOST_BYTES = 16 << 20;
    private static final LoadSettings YAML =
            LoadSettings.builder().setCodePointLimit(MOST_BYTES).build();
    private static final String NEW_FILE =
            FORMAT
                    + ": "
                    + VERSION
                    + "\n\n# Yours to edit. Recording keeps them.\n"
                    + SETTINGS
                    + ":\n\n# Written by -Dudfkit.record=true. Only other findings fail the build.\n";

    /** Each with the classes that it is for. */
    final List<Map.Entry<ClassFilter, Setting>> settings = new ArrayList<>();

    /** One may occur twice. */
    final List<KnownEntry> known = new ArrayList<>();

    private final Path path;
    private final String text;

    /** The lines that hold the known findings, with their key. */
    private int firstKnown;

    private int endOfKnown;

    private BaselineFile(Path path, String text) {
        this.path = path;
        this.text = text;
        this.firstKnown = (int) text.lines().count();
        this.endOfKnown = firstKnown;
        try {
            read(new Compose(YAML).composeString(text).orElseThrow(() -> damaged("it is empty")));
        } catch (YamlEngineException e) {
            throw damaged("it is no YAML:\n" + e.getMessage());
        }
    }

    /** Only a run that records may find no file. */
    static BaselineFile at(Path path, boolean records) {
        if (!Files.exists(path)) {
            if (!records) {
                throw new Refusal(
                        "There is no baseline at "
                                + path
                                + ". Correct udfkit.baseline, or add -Dudfkit.record=true once to write it.");
            }
            return new BaselineFile(path, NEW_FILE);
        }
        try {
            if (Files.size(path) > MOST_BYTES) {
                throw new Refusal(
                        "The baseline " + path + " is larger than 16 MiB. Is it the right file?");
            }
            return new BaselineFile(path, Files.readString(path));
        } catch (IOException e) {
            throw new Refusal("The baseline " + path + " cannot be read as UTF-8 text: " + e);
        }
    }

    List<Setting> settingsOf(String function) {
        return settings.stream()
                .filter(line -> line.getKey().has(function))
                .map(Map.Entry::getValue)
                .collect(toList());
    }

    /**
     * Replaces the known findings. Comments among them move to their top, and all else stays as it
     * is.
     */
    void record(List<KnownEntry> findings) {
        List<String> lines = text.lines().collect(toCollection(ArrayList::new));
        List<String> block = lines.subList(firstKnown, endOfKnown);
        List<String> comments =
                block.stream()
                        .filter(line -> line.contains("#"))
                        .map(line -> line.replaceFirst("^(\\s*|.*][,\\s]*)#", "  #"))
                        .filter(line -> line.startsWith("  #"))
                        .collect(toList());
        block.clear();
        block.add(KNOWN + ":");
        block.addAll(comments);
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        findings.stream()
                .map(KnownEntry::toString)
                .sorted()
                .forEach(line -> block.add("  - " + line));
        try {
            Path folder =
                    Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent()));
            Path draft =
                    Files.writeString(
                            folder.resolve(path.getFileName() + ".new"),
                            String.join(lineEnd, lines) + lineEnd);
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new Refusal("The baseline cannot be written to " + path + ": " + e);
        }
    }

    private void read(Node root) {
        if (!(root instanceof MappingNode)
                || ((MappingNode) root).getFlowStyle() == FlowStyle.FLOW) {
            throw damaged("it does not start with '" + FORMAT + ": " + VERSION + "'");
        }
        Map<String, NodeTuple> parts = new LinkedHashMap<>();
        for (NodeTuple part : ((MappingNode) root).getValue()) {
            if (parts.put(textOf(part.getKeyNode()), part) != null) {
                throw damaged(part.getKeyNode(), "that key stands twice");
            }
        }
        NodeTuple format = parts.remove(FORMAT);
        if (format == null || !StringUtils.isNumeric(textOf(format.getValueNode()))) {
            throw damaged("it does not start with '" + FORMAT + ": " + VERSION + "'");
        } else if (!textOf(format.getValueNode()).equals(VERSION)) {
            throw new Refusal(
                    "The baseline "
                            + path
                            + " is in format "
                            + textOf(format.getValueNode())
                            + ", and this udfkit reads format "
                            + VERSION
                            + ". Use a newer udfkit.");
        }
        parts.forEach(
                (key, part) -> {
                    if (key.equals(SETTINGS)) {
                        itemsOf(part.getValueNode()).forEach(this::readSettings);
                    } else if (key.equals(KNOWN)) {
                        readKnown(part);
                    } else {
                        throw damaged(
                                part.getKeyNode(),
                                "'" + key + "' is neither " + SETTINGS + " nor " + KNOWN);
                    }
                });
    }

    private void readKnown(NodeTuple part) {
        firstKnown = lineOf(part.getKeyNode());
        endOfKnown = firstKnown + 1;
        for (Node item : itemsOf(part.getValueNode())) {
            List<Node> nodes =
                    item instanceof SequenceNode ? ((SequenceNode) item).getValue() : List.of();
            List<String> words = nodes.stream().map(this::textOf).collect(toList());
            Grade rank =
                    Stream.of(Grade.values())
                            .filter(
                                    grade ->
                                            words.size() >= 3
                                                    && words.size() <= 4
                                                    && grade.toString().equals(words.get(2)))
                            .findFirst()
                            .orElseThrow(
                                    () ->
                                            damaged(
                                                    item,
                                                    "a finding is written as [FUNCTION, LAW, RANK], or with a symptom as its fourth part"));
            known.add(
                    new KnownEntry(
                            words.get(0),
                            words.get(1),
                            rank,
                            words.size() == 4 ? words.get(3) : ""));
        }
        endOfKnown = Math.max(endOfKnown, lastLineOf(part.getValueNode()) + 1);
    }

    /** A list without brackets has no end of its own. */
    private static int lastLineOf(Node node) {
        return node instanceof SequenceNode
                        && ((SequenceNode) node).getFlowStyle() != FlowStyle.FLOW
                ? ((SequenceNode) node)
                        .getValue().stream().mapToInt(BaselineFile::lastLineOf).max().orElse(0)
                : node.getEndMark().orElseThrow().getLine();
    }

    private void readSettings(Node item) {
        Object line = new StandardConstructor(YAML).constructSingleDocument(Optional.of(item));
        Map<?, ?> parts = line instanceof Map ? (Map<?, ?>) line : Map.of();
        if (!(parts.get(FUNCTION) instanceof String) || parts.size() < 2) {
            throw damaged(
                    item, "a setting is written as {function: com.acme.Shout, withoutNulls: [0]}");
        }
        ClassFilter functions =
                new ClassFilter(
                        "Line " + (lineOf(item) + 1) + " of " + path,
                        String.valueOf(parts.remove(FUNCTION)));
        parts.forEach(
                (name, arguments) -> {
                    Setting setting =
                            new Setting(
                                    String.valueOf(name),
                                    arguments instanceof List
                                            ? (List<?>) arguments
                                            : Collections.singletonList(arguments));
                    try {
                        Testkit.requireValid(setting);
                        if (setting.name.equals("ignoring")) {
                            Request.requireLawOrAdvice(
                                    "ignoring", String.valueOf(setting.arguments.get(0)));
                        }
                    } catch (IllegalArgumentException | Refusal e) {
                        throw damaged(item, String.valueOf(e.getMessage()));
                    }
                    settings.add(Map.entry(functions, setting));
                });
    }

    /** A key with nothing under it has no items. */
    private List<Node> itemsOf(Node list) {
        if (list instanceof SequenceNode) {
            return ((SequenceNode) list).getValue();
        } else if (list instanceof ScalarNode && ((ScalarNode) list).getValue().isEmpty()) {
            return List.of();
        }
        throw damaged(list, "each item must start with '- '");
    }

    private String textOf(Node node) {
        if (node instanceof ScalarNode) {
            return ((ScalarNode) node).getValue();
        }
        throw damaged(node, "a name or a text must stand here");
    }

    private static int lineOf(Node node) {
        return node.getStartMark().orElseThrow().getLine();
    }

    private Refusal damaged(Node node, String why) {
        return damaged("in line " + (lineOf(node) + 1) + ", " + why);
    }

    private Refusal damaged(String why) {
        return new Refusal(
                "The baseline "
                        + path
                        + " cannot be used: "
                        + why
                        + "\nCorrect it, or restore it from version control. See docs/formats.md#baselines in udfkit.");
    }
}
