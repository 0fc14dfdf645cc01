package dev.udfkit.testkit.internal.inputs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.scenario.Draw;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.stream.Streams;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** What a function expects at one place of a JSON or XML document. */
final class Outline {
    private static final int MOST_CHILDREN = 40;
    private static final int DEEPEST = 6;

    private static final Pattern XML_NAME = Pattern.compile("@?[A-Za-z_][\\w.-]*");

    private final Map<String, Outline> children = new LinkedHashMap<>();
    private final int depth;
    private @Nullable Outline element;
    private final List<JsonKind> kinds = new ArrayList<>();
    private List<String> choices = List.of();

    private boolean hasOneRoot;

    Outline() {
        this(0);
    }

    private Outline(int depth) {
        this.depth = depth;
    }

    Outline child(String name) {
        boolean hasRoom =
                depth < DEEPEST && (children.size() < MOST_CHILDREN || children.containsKey(name));
        return hasRoom
                ? children.computeIfAbsent(name, unused -> new Outline(depth + 1))
                : new Outline(DEEPEST);
    }

    @CanIgnoreReturnValue
    Outline element() {
        if (element == null && depth < DEEPEST) {
            element = new Outline(depth + 1);
        }
        return requireNonNullElse(element, this);
    }

    /** Follows a JSON pointer, a JSONPath or an XPath. */
    @CanIgnoreReturnValue
    Outline descend(String path) {
        hasOneRoot |= depth == 0 && path.matches("/\\w.*");
        Outline node = this;
        for (String step : StringUtils.split(path.replaceAll("\\[[^0-9*][^]]*]", ""), "$/.[]")) {
            if (StringUtils.isNumeric(step) || step.equals("*")) {
                node = node.element();
            } else if (!step.endsWith(")")) {
                node = node.child(step);
            }
        }
        return node;
    }

    /** Takes the type of a value from the name of a method or a class, such as {@code asLong}. */
    void isReadAs(String name) {
        JsonKind.namedBy(name).filter(kind -> !kinds.contains(kind)).ifPresent(kinds::add);
    }

    void isOneOf(List<String> names) {
        choices = names;
    }

    int size() {
        return Stream.concat(children.values().stream(), Stream.ofNullable(element))
                        .mapToInt(part -> 1 + part.size())
                        .sum()
                + kinds.size();
    }

    /** Two documents in three are complete. The others lack a name here and there, or hold null. */
    String json(Texts texts, Random random) {
        return json(texts, random, random.nextInt(3) == 0);
    }

    /**
     * The document with all names that it lacks, and otherwise as it is, so that it gets as far
     * again.
     *
     * @param last the place that the code has read last, which gets another value
     * @param wanted the kind that the code has found that value not to be
     */
    String completing(
            @Nullable JsonNode old,
            Outline last,
            Optional<JsonKind> wanted,
            Texts texts,
            Random random) {
        BiFunction<Outline, @Nullable JsonNode, String> part =
                (outline, value) -> outline.completing(value, last, wanted, texts, random);
        if (this == last && wanted.isPresent()) {
            return json(wanted.get(), texts, random, random.nextInt(3) == 0);
        } else if (old != null && old.isObject() && !children.isEmpty()) {
            return children.entrySet().stream()
                    .map(
                            child ->
                                    quote(child.getKey())
                                            + ":"
                                            + part.apply(child.getValue(), old.get(child.getKey())))
                    .collect(joining(",", "{", "}"));
        } else if (old != null && old.isArray() && !old.isEmpty() && element != null) {
            Outline each = element;
            return Streams.of(old)
                    .map(value -> part.apply(each, value))
                    .collect(joining(",", "[", "]"));
        }
        boolean isKept =
                old != null
                        && !old.isNull()
                        && this != last
                        && children.isEmpty()
                        && element == null;
        return isKept ? String.valueOf(old) : json(texts, random, false);
    }

    String xml(Texts texts, Random random) {
        boolean gaps = random.nextInt(3) == 0;
        return children.entrySet().stream()
                .filter(child -> hasOneRoot && XML_NAME.matcher(child.getKey()).matches())
                .findFirst()
                .map(root -> root.getValue().xml(root.getKey(), texts, random, gaps))
                .orElseGet(() -> xml("root", texts, random, gaps));
    }

    private String json(Texts texts, Random random, boolean gaps) {
        if (!children.isEmpty() || (depth == 0 && element == null && random.nextInt(4) > 0)) {
            return json(JsonKind.OBJECT, texts, random, gaps);
        } else if (element != null) {
            return json(JsonKind.ARRAY, texts, random, gaps);
        }
        // Where nothing is known yet, a cast in the code may want any kind.
        List<JsonKind> known = choices.isEmpty() ? kinds : List.of(JsonKind.TEXT);
        JsonKind any =
                random.nextBoolean()
                        ? JsonKind.TEXT
                        : Draw.pick(random, List.of(JsonKind.values()));
        return json(known.isEmpty() ? any : Draw.pick(random, known), texts, random, gaps);
    }

    private String json(JsonKind kind, Texts texts, Random random, boolean gaps) {
        if (kind == JsonKind.OBJECT) {
            return children.entrySet().stream()
                    .filter(child -> !gaps || random.nextInt(4) > 0)
                    .map(
                            child ->
                                    quote(child.getKey())
                                            + ":"
                                            + (gaps && random.nextInt(6) == 0
                                                    ? "null"
                                                    : child.getValue().json(texts, random, gaps)))
                    .collect(joining(",", "{", "}"));
        } else if (kind == JsonKind.ARRAY) {
            Outline each = element;
            return Stream.generate(
                            () ->
                                    each == null
                                            ? Draw.pick(random, List.of("1", "{}"))
                                            : each.json(texts, random, gaps))
                    .limit(gaps ? random.nextInt(2) : 1 + random.nextInt(3))
                    .collect(joining(",", "[", "]"));
        }
        return literal(kind, random).orElseGet(() -> quote(text(texts, random)));
    }

    private static Optional<String> literal(JsonKind kind, Random random) {
        switch (kind) {
            case WHOLE:
                return Optional.of(Format.INTEGER.draw(random));
            case FRACTION:
                return Optional.of(
                        Format.INTEGER.draw(random)
                                + Draw.pick(random, List.of(".5", ".25", ".0")));
            case NUMBER:
                return Optional.of(Format.DECIMAL.draw(random));
            case BOOLEAN:
                return Optional.of(String.valueOf(random.nextBoolean()));
            default:
                return Optional.empty();
        }
    }

    private String xml(String name, Texts texts, Random random, boolean gaps) {
        StringBuilder attributes = new StringBuilder();
        StringBuilder content = new StringBuilder();
        (element == null ? children : element.children)
                .forEach(
                        (part, child) -> {
                            if (!XML_NAME.matcher(part).matches()
                                    || (gaps && random.nextInt(4) == 0)) {
                                return;
                            } else if (part.startsWith("@")) {
                                attributes
                                        .append(' ')
                                        .append(part.substring(1))
                                        .append("=\"")
                                        .append(child.xmlText(texts, random))
                                        .append('"');
                            } else {
                                content.append(child.xml(part, texts, random, gaps));
                            }
                        });
        return String.format(
                "<%1$s%2$s>%3$s</%1$s>",
                name, attributes, content.length() > 0 ? content : xmlText(texts, random));
    }

    private String xmlText(Texts texts, Random random) {
        return StringEscapeUtils.escapeXml10(
                kinds.stream()
                        .flatMap(kind -> literal(kind, random).stream())
                        .findFirst()
                        .orElseGet(() -> text(texts, random)));
    }

    private String text(Texts texts, Random random) {
        return choices.isEmpty() ? texts.field(random) : Draw.pick(random, choices);
    }

    private static String quote(String text) {
        return '"' + StringEscapeUtils.escapeJson(text) + '"';
    }
}
