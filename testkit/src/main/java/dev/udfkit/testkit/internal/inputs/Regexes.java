package dev.udfkit.testkit.internal.inputs;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;

/** Makes text that a regular expression matches. */
final class Regexes {
    private static final int MOST_REPEATS = 4;

    /** What the library cannot read, and what stands for it as far as a sample is concerned. */
    private static final List<Map.Entry<Pattern, String>> SIMPLER =
            List.of(
                    // Inline flags, possessive quantifiers, and the ends of the input.
                    rule(
                            "\\(\\?[imsuxdU-]+\\)|(?<=\\(\\?)[imsuxdU-]+(?=:)|(?<=[^\\\\][+*?}])\\+|\\\\[AZz]",
                            ""),
                    rule("\\(\\?<[a-zA-Z]\\w*>", "("),
                    rule("\\(\\?>", "(?:"),
                    rule("\\\\p\\{(Digit|XDigit|Alnum|Graph|Print|ASCII)}", "\\\\d"),
                    rule("\\\\p\\{(Alpha|Lower)}", "a"),
                    rule("\\\\p\\{Upper}", "A"),
                    rule("\\\\p\\{Punct}", "\\\\!"),
                    rule("\\\\p\\{(Space|Blank)}|(?<!\\\\)\\\\h", " "),
                    rule("(?<!\\\\)\\\\t", "\t"),
                    rule("(?<!\\\\)\\\\r", "\r"),
                    rule("(?<!\\\\)\\\\[nR]", "\n"));

    private final Map<String, Optional<RgxGen>> generators = new HashMap<>();

    /** The expression itself if it is beyond the library. */
    String matching(String regex, Random random) {
        try {
            return generators
                    .computeIfAbsent(regex, Regexes::parse)
                    .map(generator -> generator.generate(random))
                    .orElse(regex);
        } catch (RuntimeException beyondTheLibrary) {
            generators.put(regex, Optional.empty());
            return regex;
        }
    }

    private static Optional<RgxGen> parse(String regex) {
        String simple = regex;
        for (Map.Entry<Pattern, String> rule : SIMPLER) {
            simple = rule.getKey().matcher(simple).replaceAll(rule.getValue());
        }
        RgxGenProperties properties = new RgxGenProperties();
        RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(properties, MOST_REPEATS);
        return Optional.of(RgxGen.parse(properties, simple));
    }

    private static Map.Entry<Pattern, String> rule(String from, String to) {
        return Map.entry(Pattern.compile(from), to);
    }
}
