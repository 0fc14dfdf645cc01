package ${package};

import dev.udfkit.sdk.SqlFunction;
import dev.udfkit.sdk.UnaryScalar;

/** A scalar function. The base class gives NULL for NULL. */
@SqlFunction(name = "mask_email", description = "Hides all of an e-mail address but its domain.")
public class MaskEmail extends UnaryScalar<String, String> {
    @Override
    protected String apply(String address) {
        int at = address.lastIndexOf('@');
        return at < 0 ? "***" : "***" + address.substring(at);
    }
}
