package dev.udfkit.testkit.internal.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlScriptTest {
    @Test
    void semicolonsInQuotesAndCommentsSeparateNothing() {
        SqlScript script =
                new SqlScript(
                        "f",
                        "CREATE VIEW `a;` AS SELECT 'it''s;' -- b;\n;; /* ';' */ SELECT /*+ HINT */ 1-2/3 -- end");

        assertThat(script.setUp())
                .extracting(statement -> statement.text)
                .containsExactly("CREATE VIEW `a;` AS SELECT 'it''s;'");
        assertThat(script.query().text).isEqualTo("SELECT /*+ HINT */ 1-2/3");
        assertThat(script.query().place).isEqualTo("f, line 2");
    }

    @Test
    void setTakesQuotedAndBareForms() {
        assertThat(new SqlScript("f", "set a.b=c d; SET 'e' = 'it''s'; SELECT 1").options())
                .isEqualTo(Map.of("a.b", "c d", "e", "it's"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t (SELECT 1)",
                "insert overwrite c.`d b`.t(a, `b c`) (SELECT 1)"
            })
    void insertLeavesItsQuery(String text) {
        assertThat(new SqlScript("f", text).query().text.strip()).isEqualTo("(SELECT 1)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "-- nothing | The last statement of f must be a SELECT",
                "SELECT 1; SELECT 2 | there is another in f, line 1",
                "SELECT 'open | The ' in f, line 1 is never closed",
                "SELECT /* open | The /* in f, line 1 is never closed"
            })
    void unclearScriptIsRefused(String text, String message) {
        assertThatThrownBy(() -> new SqlScript("f", text)).hasMessageContaining(message);
    }
}
