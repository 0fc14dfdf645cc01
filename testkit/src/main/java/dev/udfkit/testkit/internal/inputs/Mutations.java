package dev.udfkit.testkit.internal.inputs;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.scenario.Draw;
import dev.udfkit.testkit.internal.core.scenario.Slot;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Varies a row without a clue. */
final class Mutations {
    private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final List<String> EDGES =
            List.of("0", "-1", "1", "12", "13", "31", "32", "60", "99", "255", "256", "007", "");

    private final Texts texts;
    private final Random random;

    Mutations(Texts texts, Random random) {
        this.texts = texts;
        this.random = random;
    }

    /**
     * @param others the slots of another row that was kept
     */
    Struct vary(List<Slot> slots, List<Slot> others) {
        Slot slot = Draw.pick(random, slots);
        int kind = random.nextInt(8);
        if (kind == 0) {
            return slot.withValueOf(Draw.pick(random, random.nextBoolean() ? slots : others))
                    .orElseGet(() -> slot.redrawn(random));
        } else if (kind > 1 && slot.isText()) {
            return slot.withText(
                    slot.isBinary() && random.nextBoolean()
                            ? editBytes(slot.text())
                            : edit(slot.text()));
        } else if (kind > 4 && slot.isArray()) {
            return slot.withSize(random.nextInt(7), random);
        } else if (kind > 4 && slot.number().isPresent()) {
            BigDecimal number = slot.number().orElseThrow();
            return slot.withNumber(
                    kind == 5
                            ? number.add(number)
                            : number.add(BigDecimal.valueOf(random.nextInt(17) - 8)));
        }
        return slot.redrawn(random);
    }

    private String edit(String text) {
        List<MatchResult> tokens = TOKEN.matcher(text).results().collect(toList());
        int from = random.nextInt(text.length() + 1);
        int to = from + random.nextInt(Math.min(8, text.length() - from) + 1);
        int kind = random.nextInt(10);
        if (kind < 4 && !tokens.isEmpty()) {
            MatchResult token = Draw.pick(random, tokens);
            String other =
                    !StringUtils.isNumeric(token.group())
                            ? texts.field(random)
                            : kind < 2 ? Draw.pick(random, EDGES) : digits(token.group().length());
            return StringUtils.overlay(text, other, token.start(), token.end());
        }
        switch (kind) {
            case 4:
                return StringUtils.overlay(text, "", from, to);
            case 5:
                return StringUtils.overlay(text, text.substring(from, to), to, to);
            case 6:
                return StringUtils.overlay(
                        text, random.nextInt(4) == 0 ? "😀" : texts.word(random), from, from);
            case 7:
                return texts.word(random);
            default:
                return Draw.pick(random, Format.ALL).draw(random);
        }
    }

    private String digits(int count) {
        return random.ints(count, 0, 10).mapToObj(String::valueOf).collect(joining());
    }

    private String editBytes(String bytes) {
        int at = random.nextInt(bytes.length() + 1);
        String other =
                String.valueOf(
                        (char) (random.nextBoolean() ? random.nextInt(4) : random.nextInt(256)));
        int kind = random.nextInt(6);
        return kind == 0
                ? bytes.substring(0, at)
                : StringUtils.overlay(bytes, other, at, kind == 1 ? at : at + 1);
    }
}
