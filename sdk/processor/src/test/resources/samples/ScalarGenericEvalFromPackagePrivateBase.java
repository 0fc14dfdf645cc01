// verdict: error
// why: javac copies eval into the public subclass as a bridge without generics, so Flink sees a raw List
package samples;

import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarGenericEvalFromPackagePrivateBase extends PackagePrivateSplitter {} // expect: BridgeMethod

abstract class PackagePrivateSplitter extends ScalarFunction {
    public List<String> eval(String text) {
        return Arrays.asList(text.split(" "));
    }
}
