package dev.udfkit.testkit.internal.inputs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.scenario.Draw;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** What a function expects at one place of a JSON or XML document. */
final class Outline {
    private static final int MOST_CHILDREN = 40;
    private static final int DEEPEST = 6;
    private static final Pattern WHOLE = Pattern.compile("(?i)int|long|short");
    private static final Pattern FRACTION = Pattern.compile("(?i)double|float|decimal|number");
    private static final Pattern TEXT = Pattern.compile("(?i)string|text");
    private static final Pattern XML_NAME = Pattern.compile("@?[A-Za-z_][\\w.-]*");

    private final Map<String, Outline> children = new LinkedHashMap<>();
    private final int depth;
    private @Nullable Outline element;
    private @Nullable Format literal;
    private List<String> choices = List.of();
    private boolean isText;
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
        if (FRACTION.matcher(name).find()) {
            literal = Format.DECIMAL;
        } else if (WHOLE.matcher(name).find()) {
            literal = Format.INTEGER;
        } else if (name.toLowerCase(Locale.ROOT).contains("bool")) {
            literal = Format.BOOLEAN;
        }
        isText |= TEXT.matcher(name).find() && !name.equals("toString");
    }

    void isOneOf(List<String> names) {
        choices = names;
    }

    int size() {
        return Stream.concat(children.values().stream(), Stream.ofNullable(element))
                        .mapToInt(part -> 1 + part.size())
                        .sum()
                + (literal == null ? 0 : 1);
    }

    /** Two documents in three are complete. The others lack a name here and there, or hold null. */
    String json(Texts texts, Random random) {
        return json(texts, random, random.nextInt(3) == 0);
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
        } else if (element != null) {
            Outline each = element;
            return Stream.generate(() -> each.json(texts, random, gaps))
                    .limit(gaps ? random.nextInt(2) : 1 + random.nextInt(3))
                    .collect(joining(",", "[", "]"));
        } else if (literal != null) {
            return literal.draw(random).toLowerCase(Locale.ROOT);
        }
        // Nothing is known yet, and a cast in the code may want any of these.
        List<String> others = List.of("7", "2.5", "true", "{}", "[1]", "[{}]");
        return isText || !choices.isEmpty() || random.nextBoolean()
                ? quote(text(texts, random))
                : Draw.pick(random, others);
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
                literal == null ? text(texts, random) : literal.draw(random));
    }

    private String text(Texts texts, Random random) {
        return choices.isEmpty() ? texts.field(random) : Draw.pick(random, choices);
    }

    private static String quote(String text) {
        return '"' + StringEscapeUtils.escapeJson(text) + '"';
    }
}
