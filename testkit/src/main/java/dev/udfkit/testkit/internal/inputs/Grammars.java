package dev.udfkit.testkit.internal.inputs;

import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.core.scenario.Draw;
import java.text.DateFormat;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells what text a call to a library can read, by the objects that it is given or by its name. */
final class Grammars {
    private static final Integer HEX_RADIX = 16;

    private final Texts texts;
    private final Regexes regexes;
    private final ClassLoader loader;
    private final Map<Probe, Optional<Format>> formats = new HashMap<>();

    Grammars(Texts texts, Regexes regexes, ClassLoader loader) {
        this.texts = texts;
        this.regexes = regexes;
        this.loader = loader;
    }

    /** A maker of such text. */
    Optional<Function<Random, String>> of(Probe call, List<@Nullable Object> operands) {
        for (Object operand : operands) {
            if (operand instanceof Pattern) {
                return Optional.of(ofPattern(call, operand.toString()));
            } else if (operand instanceof DateTimeFormatter || operand instanceof DateFormat) {
                return Optional.of(random -> Texts.time(operand, random));
            } else if (operand instanceof Class && call.name().equals("valueOf")) {
                return constantsOf((Class<?>) operand);
            }
        }
        if (call.owner().equals(Pattern.class.getName()) && call.name().equals("matches")) {
            return Optional.of(ofPattern(call, String.valueOf(operands.get(0))));
        }
        Optional<Format> format = formats.computeIfAbsent(call, Format::wantedBy);
        if (format.isEmpty()) {
            return call.name().equals("valueOf")
                    ? ownerOf(call).flatMap(Grammars::constantsOf)
                    : Optional.empty();
        }
        boolean hex = format.get() == Format.INTEGER && HEX_RADIX.equals(operands.get(1));
        return Optional.of((hex ? Format.HEX : format.get())::draw);
    }

    private Function<Random, String> ofPattern(Probe call, String regex) {
        Function<Random, String> match = random -> regexes.matching(regex, random);
        return call.name().startsWith("split")
                ? random -> texts.record(match.apply(random), "", random)
                : match;
    }

    private Optional<Class<?>> ownerOf(Probe call) {
        try {
            return Optional.of(Class.forName(call.owner(), false, loader));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }

    private static Optional<Function<Random, String>> constantsOf(Class<?> type) {
        List<Object> constants = type.isEnum() ? List.of(type.getEnumConstants()) : List.of();
        return constants.isEmpty()
                ? Optional.empty()
                : Optional.of(random -> ((Enum<?>) Draw.pick(random, constants)).name());
    }
}
