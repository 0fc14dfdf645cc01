package ${package};

import dev.udfkit.sdk.SqlFunction;

/** A scalar function is a method. NULL gives NULL without a call, and the Javadoc goes into functions.md. */
public class Emails {
    /** Hides all of an e-mail address but its domain. */
    @SqlFunction
    public static String maskEmail(String address) {
        int at = address.lastIndexOf('@');
        return at < 0 ? "***" : "***" + address.substring(at);
    }
}
