// verdict: ok
// why: readObject restores the transient field
package samples;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.regex.Pattern;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarTransientFieldSetInReadObject extends ScalarFunction {
    private transient Pattern blanks = Pattern.compile("\\s+");

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        blanks = Pattern.compile("\\s+");
    }

    public String eval(String text) {
        return blanks.matcher(text).replaceAll("_");
    }
}
