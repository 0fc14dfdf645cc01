package dev.udfkit.testkit.internal.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(?i)(google|bing)bot/\\d",
                "^(?<host>\\S+) \\[([^\\]]+)\\] (GET|POST)$",
                "\\A\\p{Upper}\\p{Alpha}+[\\p{Digit}_]{2}\\z",
                "(?i:a|b)++\\t(?>c)\\R",
                "[\\u4e00-\\u9fa5]{2,4}",
                "\\\\t\\++"
            })
    void samplesMatch(String regex) {
        Random random = new Random(1);
        Regexes regexes = new Regexes();

        assertThat(Stream.generate(() -> regexes.matching(regex, random)).limit(50))
                .allMatch(sample -> sample.matches(regex));
    }

    @Test
    void whatIsNoExpressionStaysAsItIs() {
        assertThat(new Regexes().matching("(?#", new Random(1))).isEqualTo("(?#");
    }
}
