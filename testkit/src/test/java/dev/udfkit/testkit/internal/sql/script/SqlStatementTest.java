package dev.udfkit.testkit.internal.sql.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlStatementTest {
    @Test
    void semicolonsInQuotesAndCommentsSeparateNothing() {
        List<SqlStatement> statements =
                SqlStatement.split(
                        "f",
                        "CREATE VIEW `a;` AS SELECT 'it''s;' -- b;\n;; /* ';' */ SELECT /*+ O('p'='/a/*/b;') */ 1-2/3 // it's;");

        assertThat(statements)
                .extracting(SqlStatement::text)
                .containsExactly(
                        "CREATE VIEW `a;` AS SELECT 'it''s;'",
                        "SELECT /*+ O('p'='/a/*/b;') */ 1-2/3");
        assertThat(statements.get(1).place()).isEqualTo("f, line 2");
    }

    @Test
    void addressIsNoComment() {
        assertThat(SqlStatement.split("f", "SET dir=hdfs://a/b; SELECT 1"))
                .extracting(SqlStatement::text)
                .containsExactly("SET dir=hdfs://a/b", "SELECT 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void statementSetStaysWhole(String lineBreak) {
        String script =
                """
                execute statement /* c */ set begin
                  INSERT INTO a SELECT CASE WHEN x THEN 1 END;
                  -- two
                  INSERT INTO b VALUES (1);
                end;
                SELECT 1""";

        List<SqlStatement> statements = SqlStatement.split("f", script.replace("\n", lineBreak));

        assertThat(statements)
                .extracting(SqlStatement::place)
                .containsExactly("f, line 1", "f, line 6");
        assertThat(statements.get(0).parts())
                .extracting(SqlStatement::textInPlace)
                .containsExactly(
                        "\n  INSERT INTO a SELECT CASE WHEN x THEN 1 END",
                        "\n\n\n  INSERT INTO b VALUES (1)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'", "`", "/*"})
    void whatIsNeverClosedIsNamed(String opening) {
        assertThatThrownBy(() -> SqlStatement.split("f", "SELECT 1;\nSELECT " + opening + " a;"))
                .hasMessage("The " + opening + " in f, line 2 is never closed.");
    }
}
