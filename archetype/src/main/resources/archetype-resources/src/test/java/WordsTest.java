package ${package};

import static dev.udfkit.testkit.UdfAssertions.assertThatTable;

import org.junit.jupiter.api.Test;

class WordsTest {
    @Test
    void emitsEachWordWithoutPunctuation() {
        assertThatTable(Words_Split.class).given("Tea, or café?").emits("Tea", "or", "café");
    }
}
