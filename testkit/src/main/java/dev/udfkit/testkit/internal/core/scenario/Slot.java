package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** One argument of a row, or a part of one, and the rows that differ from it only there. */
public final class Slot {
    private static final int ELEMENTS_VISITED = 6;
    private static final int LONGEST_TEXT = 2000;
    private static final int LONGEST_ARRAY = 300;
    private static final String PAIR = "😀";

    private final int position;
    private final LogicalType type;
    private final Domain domain;
    private final Domains domains;
    private final @Nullable Object value;
    private final Function<@Nullable Object, Struct> replace;

    Slot(
            int position,
            LogicalType type,
            Domain domain,
            Domains domains,
            @Nullable Object value,
            Function<@Nullable Object, Struct> replace) {
        this.position = position;
        this.type = type;
        this.domain = domain;
        this.domains = domains;
        this.value = value;
        this.replace = replace;
    }

    /** The argument that it is, or is a part of. */
    public int position() {
        return position;
    }

    public @Nullable Object value() {
        return value;
    }

    public boolean isText() {
        return type.isAnyOf(LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.BINARY_STRING);
    }

    public boolean isBinary() {
        return type.is(LogicalTypeFamily.BINARY_STRING);
    }

    public boolean isNumber() {
        return type.is(LogicalTypeFamily.NUMERIC);
    }

    public boolean isArray() {
        return type.is(LogicalTypeRoot.ARRAY) && domains.isGenerated(type);
    }

    /** Empty unless it holds a finite number. */
    public Optional<BigDecimal> number() {
        boolean finite = value instanceof Number && Double.isFinite(((Number) value).doubleValue());
        return finite ? Optional.of(new BigDecimal(String.valueOf(value))) : Optional.empty();
    }

    /** Bytes read as one character each. Empty for NULL, and for what is no text. */
    public String text() {
        if (value instanceof Bytes) {
            return new String(((Bytes) value).toArray(), StandardCharsets.ISO_8859_1);
        }
        return value instanceof String ? (String) value : "";
    }

    /** For text. An edit may have cut a surrogate pair, which no value from Flink has. */
    public Struct withText(String edited) {
        String text = StringUtils.left(edited, LONGEST_TEXT);
        TextDomain texts = (TextDomain) domains.present(type);
        boolean asBytes = isBinary() && text.chars().allMatch(letter -> letter <= 0xFF);
        return replace.apply(
                asBytes
                        ? texts.fit(text.getBytes(StandardCharsets.ISO_8859_1))
                        : texts.fit(
                                new String(
                                        text.getBytes(StandardCharsets.UTF_8),
                                        StandardCharsets.UTF_8)));
    }

    /** For a number, or for text, in which it replaces the last digits or else follows. */
    public Struct withNumber(BigDecimal number) {
        if (isNumber()) {
            return replace.apply(((NumberDomain) domains.present(type)).fit(number));
        }
        String digits = number.toPlainString();
        return withText(DistinctValues.withDigits(text(), digits).orElse(text() + digits));
    }

    public Struct withNumber(long number) {
        return withNumber(BigDecimal.valueOf(number));
    }

    /** For an array, or for text. */
    public Struct withSize(int size, Random random) {
        if (isText()) {
            String filler = text().isEmpty() ? "a" : text();
            int length = Math.min(size, LONGEST_TEXT);
            return withText(filler.repeat(1 + length / filler.length()).substring(0, length));
        }
        List<@Nullable Object> elements =
                new ArrayList<>(value == null ? List.of() : (List<?>) value);
        Domain element = domains.present(type.getChildren().get(0));
        while (elements.size() < Math.min(size, LONGEST_ARRAY)) {
            elements.add(element.draw(tame(random)));
        }
        return replace.apply(new ArrayList<>(elements.subList(0, Math.min(size, elements.size()))));
    }

    /** Empty unless the other slot holds a value of this type. */
    public Optional<Struct> withValueOf(Slot other) {
        return Optional.ofNullable(other.value)
                .filter(present -> other.type.copy(true).equals(type.copy(true)))
                .map(replace);
    }

    /** A date, a time or a timestamp of the class that it holds now. */
    public Optional<Struct> withTime(Object time) {
        if (!(domains.present(type) instanceof TimeDomain)
                || value == null
                || value.getClass() != time.getClass()) {
            return Optional.empty();
        }
        TimeDomain times = (TimeDomain) domains.present(type);
        return Optional.of(replace.apply(times.at(times.position(time))));
    }

    /** With a value that is drawn anew, or one that is close to this. */
    public Struct redrawn(Random random) {
        Draw draw = tame(random);
        return replace.apply(
                value != null && draw.oneIn(3) ? domain.near(value, draw) : domain.draw(draw));
    }

    /** With each of the values at which code for this type tends to go wrong. */
    public List<Struct> atLandmarks() {
        List<Struct> rows = new ArrayList<>();
        if (domains.isGenerated(type)) {
            domains.present(type).landmarks().stream().map(replace).forEach(rows::add);
        }
        if (value instanceof String) {
            // The same form, with surrogate pairs wherever code may cut it.
            Stream.of(
                            PAIR + value,
                            "a" + PAIR + value,
                            value + PAIR,
                            text().replaceAll("\\pL", PAIR))
                    .map(this::withText)
                    .forEach(rows::add);
        }
        return rows;
    }

    /** With NaN or an infinity. Empty unless its type has them. */
    public Optional<Struct> withNonFinite(double number) {
        return type.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)
                ? Optional.of(
                        replace.apply(
                                type.is(LogicalTypeRoot.FLOAT)
                                        ? (Object) (float) number
                                        : (Object) number))
                : Optional.empty();
    }

    /** With one of a long series of distinct values. Empty for a type that has none. */
    public Optional<Struct> nth(int index) {
        return isNumber() || isText() || type.is(LogicalTypeFamily.DATETIME)
                ? Optional.of(replace.apply(new DistinctValues(true).of(type, value, index + 1)))
                : Optional.empty();
    }

    /** Adds this slot, and then those of its parts. */
    void addTo(List<Slot> slots) {
        slots.add(this);
        List<LogicalType> parts = type.getChildren();
        if (value instanceof Struct) {
            Struct row = (Struct) value;
            for (int i = 0; i < row.size(); i++) {
                int field = i;
                addPart(slots, parts.get(i), row.get(i), part -> row.with(field, part));
            }
        } else if (value instanceof List) {
            List<?> elements = (List<?>) value;
            for (int i = 0; i < Math.min(ELEMENTS_VISITED, elements.size()); i++) {
                int index = i;
                addPart(
                        slots,
                        parts.get(0),
                        elements.get(i),
                        part -> new Struct(elements).with(index, part).fields());
            }
        } else if (value instanceof Map) {
            Map<?, ?> map = (Map<?, ?>) value;
            map.keySet().stream().limit(ELEMENTS_VISITED).forEach(key -> addEntry(slots, map, key));
        }
    }

    private void addEntry(List<Slot> slots, Map<?, ?> map, @Nullable Object key) {
        List<LogicalType> parts = type.getChildren();
        addPart(
                slots,
                parts.get(0),
                key,
                other -> NestedDomains.OfMap.replacing(map, key, other, map.get(key)));
        if (type.is(LogicalTypeRoot.MAP)) {
            addPart(
                    slots,
                    parts.get(1),
                    map.get(key),
                    other -> NestedDomains.OfMap.replacing(map, key, key, other));
        }
    }

    private void addPart(
            List<Slot> slots,
            LogicalType partType,
            @Nullable Object part,
            Function<@Nullable Object, Object> whole) {
        if (domains.isGenerated(partType)) {
            new Slot(
                            position,
                            partType,
                            domains.present(partType),
                            domains,
                            part,
                            changed -> replace.apply(whole.apply(changed)))
                    .addTo(slots);
        }
    }

    private static Draw tame(Random random) {
        return new Draw(random, false, false);
    }
}
