package dev.udfkit.examples.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class ScriptTest {
    @Test
    void aReplacementStaysText() throws Exception {
        Script script = Script.of("sensor-average").replacing("csv", "it's; $1 \\");

        assertThat(script.statements())
                .filteredOn(statement -> statement.written.contains("'format' = 'csv'"))
                .singleElement()
                .extracting(statement -> statement.sql)
                .asString()
                .endsWith("'format' = 'it''s; $1 \\'\n)");
    }

    @Test
    void refusesToReplaceWhatIsNotThere() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Script.of("max-price").replacing("localhost:9092", "broker"))
                .withMessageContaining("'localhost:9092'");
    }
}
