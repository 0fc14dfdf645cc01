package dev.udfkit.testkit.internal.explore;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.scenario.Slot;
import dev.udfkit.testkit.internal.value.Struct;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Finds the places in a row that a value in the code may have come from, and changes them. */
final class Places {
    private static final int PARTS_OF_A_TEXT = 4;

    private final List<Slot> slots;

    Places(List<Slot> slots) {
        this.slots = slots;
    }

    /** Whether it is the whole text of a place. */
    boolean holds(String text) {
        return slots.stream()
                .anyMatch(
                        slot -> slot.isText() && slot.value() != null && slot.text().equals(text));
    }

    /** Text that is there whole, or else as a part, in any case of letters. */
    List<Function<Random, Struct>> ofText(String seen, Function<Random, String> wanted) {
        Pattern part = Pattern.compile(seen, Pattern.LITERAL | Pattern.CASE_INSENSITIVE);
        List<Function<Random, Struct>> whole = new ArrayList<>();
        List<Function<Random, Struct>> parts = new ArrayList<>();
        for (Slot slot : slots) {
            String text = slot.text();
            if (slot.isText()
                    && slot.value() != null
                    && text.trim().equalsIgnoreCase(seen.trim())) {
                whole.add(random -> slot.withText(wanted.apply(random)));
            } else if (!seen.isEmpty()) {
                part.matcher(text)
                        .results()
                        .limit(PARTS_OF_A_TEXT)
                        .forEach(
                                found ->
                                        parts.add(
                                                random ->
                                                        slot.withText(
                                                                StringUtils.overlay(
                                                                        text,
                                                                        wanted.apply(random),
                                                                        found.start(),
                                                                        found.end()))));
            }
        }
        return whole.isEmpty() ? parts : whole;
    }

    /** A number that is there as itself, as a size, as digits, as a letter or as bytes. */
    List<Function<Random, Struct>> ofNumber(BigDecimal seen, BigDecimal wanted) {
        List<Function<Random, Struct>> changes = new ArrayList<>();
        for (Slot slot : slots) {
            Object value = slot.value();
            if (value instanceof Number && ((Number) value).doubleValue() == seen.doubleValue()) {
                changes.add(random -> slot.withNumber(wanted));
            }
            int size =
                    value instanceof List
                            ? ((List<?>) value).size()
                            : slot.isText() && value != null ? slot.text().length() : -1;
            if (size >= 0
                    && size == seen.doubleValue()
                    && wanted.signum() >= 0
                    && wanted.doubleValue() < Integer.MAX_VALUE) {
                changes.add(random -> slot.withSize(wanted.intValue(), random));
            }
            if (slot.isText()) {
                addSpellings(slot, seen, wanted, changes);
            }
        }
        return changes;
    }

    /** For a number that was computed from the row: each number in it moves by the difference. */
    List<Function<Random, Struct>> shifted(BigDecimal difference) {
        return slots.stream()
                .filter(
                        slot ->
                                slot.value() instanceof Number
                                        && Double.isFinite(((Number) slot.value()).doubleValue()))
                .<Function<Random, Struct>>map(
                        slot ->
                                random ->
                                        slot.withNumber(
                                                new BigDecimal(String.valueOf(slot.value()))
                                                        .add(difference)))
                .collect(toList());
    }

    List<Function<Random, Struct>> ofTime(Object seen, Object wanted) {
        return slots.stream()
                .filter(slot -> seen.equals(slot.value()))
                .flatMap(slot -> slot.withTime(wanted).stream())
                .<Function<Random, Struct>>map(row -> random -> row)
                .collect(toList());
    }

    private static void addSpellings(
            Slot slot, BigDecimal seen, BigDecimal wanted, List<Function<Random, Struct>> changes) {
        Map<String, String> spellings = new LinkedHashMap<>();
        spellings.put(
                seen.stripTrailingZeros().toPlainString(),
                wanted.stripTrailingZeros().toPlainString());
        if (slot.isBinary()) {
            for (int width = Long.BYTES; width > 0; width /= 2) {
                if (fits(seen, width) && fits(wanted, width)) {
                    spellings.putIfAbsent(bytes(seen, width), bytes(wanted, width));
                    spellings.putIfAbsent(
                            StringUtils.reverse(bytes(seen, width)),
                            StringUtils.reverse(bytes(wanted, width)));
                }
            }
        } else if (isLetter(seen) && isLetter(wanted)) {
            spellings.putIfAbsent(
                    String.valueOf((char) seen.intValue()),
                    String.valueOf((char) wanted.intValue()));
        }
        String text = slot.text();
        spellings.forEach(
                (from, to) ->
                        IntStream.iterate(
                                        text.indexOf(from),
                                        at -> at >= 0,
                                        at -> text.indexOf(from, at + 1))
                                .limit(PARTS_OF_A_TEXT)
                                .forEach(
                                        at ->
                                                changes.add(
                                                        random ->
                                                                slot.withText(
                                                                        StringUtils.overlay(
                                                                                text,
                                                                                to,
                                                                                at,
                                                                                at
                                                                                        + from
                                                                                                .length())))));
    }

    private static boolean isLetter(BigDecimal number) {
        return number.doubleValue() >= '\t' && number.doubleValue() <= Character.MAX_VALUE;
    }

    private static boolean fits(BigDecimal number, int width) {
        return number.toBigInteger().bitLength() <= width * Byte.SIZE;
    }

    private static String bytes(BigDecimal number, int width) {
        byte[] all = ByteBuffer.allocate(Long.BYTES).putLong(number.longValue()).array();
        return new String(all, Long.BYTES - width, width, StandardCharsets.ISO_8859_1);
    }
}
