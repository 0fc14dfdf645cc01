package dev.udfkit.testkit.internal.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Observation;
import dev.udfkit.testkit.internal.core.scenario.Slot;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Finds the places in a row that a value in the code may have come from, and changes them. */
final class Places {
    private static final int PARTS_OF_A_TEXT = 4;

    private final List<Slot> slots;

    /** The calls that have decoded Base64, so that what is in it can be changed too. */
    private final List<Observation> decodings = new ArrayList<>();

    Places(List<Slot> slots) {
        this.slots = slots;
    }

    /** Whether it is the whole text of a place. */
    boolean holds(String text) {
        return slots.stream().anyMatch(slot -> hasText(slot) && slot.text().equals(text));
    }

    void noteDecoding(Observation call) {
        if (call.operands().get(0) instanceof Base64.Decoder && call.result() instanceof byte[]) {
            decodings.add(call);
        }
    }

    /** Text that is there whole, or else as a part, in any case of letters, or else in Base64. */
    List<RowChange> ofText(String seen, Function<Random, String> wanted) {
        List<RowChange> changes = ofPlainText(seen, wanted);
        if (changes.isEmpty() && !seen.isEmpty()) {
            decodings.forEach(call -> changes.addAll(inBase64(call, seen, wanted)));
        }
        return changes;
    }

    /** A number that is there as itself, as a size, as digits, as a letter or as bytes. */
    List<RowChange> ofNumber(BigDecimal seen, BigDecimal wanted) {
        List<RowChange> changes = new ArrayList<>();
        boolean isSize = wanted.signum() >= 0 && wanted.doubleValue() < Integer.MAX_VALUE;
        for (Slot slot : slots) {
            Object value = slot.value();
            if (value instanceof Number && ((Number) value).doubleValue() == seen.doubleValue()) {
                changes.add(random -> slot.withNumber(wanted));
            } else if (isSize && sizeOf(slot) == seen.doubleValue()) {
                changes.add(random -> slot.withSize(wanted.intValue(), random));
            }
            if (hasText(slot)) {
                spellings(seen, wanted, slot.isBinary())
                        .forEach(
                                (from, to) -> changes.addAll(ofParts(slot, from, 0, random -> to)));
            }
        }
        return changes;
    }

    /** For a number that was computed from the row: each number in it moves by the difference. */
    List<RowChange> shifted(BigDecimal difference) {
        List<RowChange> changes = new ArrayList<>();
        slots.forEach(
                slot ->
                        slot.number()
                                .ifPresent(
                                        number ->
                                                changes.add(
                                                        random ->
                                                                slot.withNumber(
                                                                        number.add(difference)))));
        return changes;
    }

    List<RowChange> ofTime(Object seen, Object wanted) {
        return slots.stream()
                .filter(slot -> seen.equals(slot.value()))
                .flatMap(slot -> slot.withTime(wanted).stream())
                .<RowChange>map(row -> random -> row)
                .collect(toList());
    }

    private List<RowChange> ofPlainText(String seen, Function<Random, String> wanted) {
        List<RowChange> changes = new ArrayList<>();
        for (Slot slot : slots) {
            if (hasText(slot) && slot.text().trim().equalsIgnoreCase(seen.trim())) {
                changes.add(random -> slot.withText(wanted.apply(random)));
            }
        }
        if (changes.isEmpty() && !seen.isEmpty()) {
            slots.forEach(
                    slot -> changes.addAll(ofParts(slot, seen, Pattern.CASE_INSENSITIVE, wanted)));
        }
        return changes;
    }

    /** In JSON, a whole value is more likely meant than the letters of a name. */
    private static List<RowChange> ofParts(
            Slot slot, String seen, int flags, Function<Random, String> wanted) {
        String text = slot.text();
        Pattern value =
                Pattern.compile("(?<=[\":,\\[])" + Pattern.quote(seen) + "(?=\"?[,}\\]])", flags);
        Pattern part =
                (text.startsWith("{") || text.startsWith("[")) && value.matcher(text).find()
                        ? value
                        : Pattern.compile(seen, flags | Pattern.LITERAL);
        BiFunction<MatchResult, Random, String> edited =
                (found, random) ->
                        StringUtils.overlay(text, wanted.apply(random), found.start(), found.end());
        return part.matcher(text)
                .results()
                .limit(PARTS_OF_A_TEXT)
                .<RowChange>map(found -> random -> slot.withText(edited.apply(found, random)))
                .collect(toList());
    }

    private List<RowChange> inBase64(
            Observation call, String seen, Function<Random, String> wanted) {
        String encoded = Objects.toString(Clues.textOf(call.operands().get(1)), "");
        String decoded = new String((byte[]) requireNonNull(call.result()), StandardCharsets.UTF_8);
        boolean forUrls = Base64.getUrlDecoder().equals(call.operands().get(0));
        Base64.Encoder encoder = forUrls ? Base64.getUrlEncoder() : Base64.getEncoder();
        Function<Random, byte[]> edited =
                random ->
                        decoded.replace(seen, wanted.apply(random))
                                .getBytes(StandardCharsets.UTF_8);
        return decoded.contains(seen)
                ? ofPlainText(encoded, edited.andThen(encoder::encodeToString))
                : List.of();
    }

    private static boolean hasText(Slot slot) {
        return slot.isText() && slot.value() != null;
    }

    /** NaN for what has none. */
    private static double sizeOf(Slot slot) {
        if (slot.isArray() && slot.value() instanceof List) {
            return ((List<?>) slot.value()).size();
        }
        return hasText(slot) ? slot.text().length() : Double.NaN;
    }

    /**
     * Each way in which the first number can stand in text or bytes, with the same for the second.
     */
    private static Map<String, String> spellings(
            BigDecimal seen, BigDecimal wanted, boolean binary) {
        Map<String, String> spellings = new LinkedHashMap<>();
        spellings.put(
                seen.stripTrailingZeros().toPlainString(),
                wanted.stripTrailingZeros().toPlainString());
        if (!binary && isLetter(seen) && isLetter(wanted)) {
            spellings.putIfAbsent(
                    Character.toString(seen.intValue()), Character.toString(wanted.intValue()));
        }
        int bits = Math.max(seen.toBigInteger().bitLength(), wanted.toBigInteger().bitLength());
        for (int width = Long.BYTES; binary && width > 0 && bits <= width * Byte.SIZE; width /= 2) {
            String from = bytes(seen, width);
            String to = bytes(wanted, width);
            spellings.putIfAbsent(from, to);
            spellings.putIfAbsent(StringUtils.reverse(from), StringUtils.reverse(to));
        }
        return spellings;
    }

    private static boolean isLetter(BigDecimal number) {
        return number.doubleValue() >= '\t' && number.doubleValue() <= Character.MAX_VALUE;
    }

    private static String bytes(BigDecimal number, int width) {
        byte[] all = ByteBuffer.allocate(Long.BYTES).putLong(number.longValue()).array();
        return new String(all, Long.BYTES - width, width, StandardCharsets.ISO_8859_1);
    }
}
