// verdict: ok
// why: final fields are fine when a public constructor names them all, in any order
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarReturnsImmutablePojo extends ScalarFunction {
    public static final class Word {
        private final String text;
        private final int width;

        public Word(int width, String text) {
            this.text = text;
            this.width = width;
        }

        public String getText() {
            return text;
        }

        public int getWidth() {
            return width;
        }
    }

    public Word eval(String text) {
        return new Word(text.length(), text);
    }
}
