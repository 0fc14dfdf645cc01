package dev.udfkit.processor.internal.bodies;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Classes of the JDK that two threads must not use at once, and the methods that change them. */
enum NotThreadSafe {
    DATE_FORMAT(
            "Use a DateTimeFormatter, or create one for each instance in open.",
            "format|parse.*|apply.*|set.*",
            "java.text.DateFormat",
            "java.text.SimpleDateFormat"),
    CALENDAR(
            "Use java.time, or create one for each instance in open.",
            "set.*|add|roll|clear",
            "java.util.Calendar",
            "java.util.GregorianCalendar"),
    MATCHER(
            "Keep the Pattern in the static field, and call matcher for each row.",
            "reset|find|matches|lookingAt|replace.*",
            "java.util.regex.Matcher"),
    WORKER(
            "Make it a transient instance field, and create it in open.",
            "format|parse.*|applyPattern|set.*|reset|update|digest|init.*|doFinal|sign|verify"
                    + "|deflate|inflate|encode|decode|append.*|insert|delete.*|evaluate|transform|put.*|flip",
            "java.lang.StringBuilder",
            "java.nio.ByteBuffer",
            "java.nio.CharBuffer",
            "java.nio.charset.CharsetDecoder",
            "java.nio.charset.CharsetEncoder",
            "java.security.MessageDigest",
            "java.security.Signature",
            "java.text.DecimalFormat",
            "java.text.MessageFormat",
            "java.text.NumberFormat",
            "java.util.BitSet",
            "java.util.zip.Adler32",
            "java.util.zip.CRC32",
            "java.util.zip.CRC32C",
            "java.util.zip.Deflater",
            "java.util.zip.Inflater",
            "javax.crypto.Cipher",
            "javax.crypto.Mac",
            "javax.xml.parsers.DocumentBuilder",
            "javax.xml.parsers.SAXParser",
            "javax.xml.transform.Transformer",
            "javax.xml.xpath.XPath",
            "javax.xml.xpath.XPathExpression"),
    COLLECTION(
            "Use a concurrent collection, such as ConcurrentHashMap, or an instance field.",
            "add.*|put.*|compute.*|merge|remove.*|clear|offer.*|poll.*|push|pop",
            "java.util.ArrayDeque",
            "java.util.ArrayList",
            "java.util.HashMap",
            "java.util.HashSet",
            "java.util.IdentityHashMap",
            "java.util.LinkedHashMap",
            "java.util.LinkedHashSet",
            "java.util.LinkedList",
            "java.util.PriorityQueue",
            "java.util.TreeMap",
            "java.util.TreeSet",
            "java.util.WeakHashMap");

    final String fix;
    private final String changingMethods;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> classes;

    NotThreadSafe(String fix, String changingMethods, String... classes) {
        this.fix = fix;
        this.changingMethods = changingMethods;
        this.classes = List.of(classes);
    }

    /** The kind of exactly this class. A subclass may have added locks. */
    static @Nullable NotThreadSafe of(String className) {
        for (NotThreadSafe kind : values()) {
            if (kind.classes.contains(className)) {
                return kind;
            }
        }
        return null;
    }

    boolean isChangedBy(String method) {
        return method.matches(changingMethods);
    }
}
