// verdict: ok
// why: private fields are reached through get, is and set methods
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarReturnsBean extends ScalarFunction {
    public static class Word {
        private String text;
        private boolean blank;

        public String getText() {
            return text;
        }

        public void setText(String text) {
            this.text = text;
        }

        public boolean isBlank() {
            return blank;
        }

        public void setBlank(boolean blank) {
            this.blank = blank;
        }
    }

    public Word eval(String text) {
        Word word = new Word();
        word.setText(text);
        word.setBlank(text.isBlank());
        return word;
    }
}
