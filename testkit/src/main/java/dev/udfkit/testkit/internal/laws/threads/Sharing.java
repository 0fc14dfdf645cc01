package dev.udfkit.testkit.internal.laws.threads;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.Site;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.security.MessageDigest;
import java.security.Signature;
import java.text.DateFormat;
import java.text.MessageFormat;
import java.text.NumberFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.SAXParser;
import javax.xml.transform.Transformer;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathExpression;
import org.objectweb.asm.Opcodes;

/** What is known about sharing objects of a class between threads. */
public final class Sharing {
    /** No thread can see through one of these what another has done. */
    private static final Pattern HARMLESS =
            Pattern.compile(
                    "java\\.lang\\.(String|Long|Integer|Short|Byte|Double|Float|Boolean|Character|Class|\\w*ThreadLocal.*)"
                            + "|java\\.(math|time)\\..*|java\\.util\\.(regex\\.Pattern|Locale|UUID|Base64.*|ImmutableCollections.*)"
                            + "|java\\.nio\\.charset\\.Charset|sun\\.nio\\.cs\\.[^$]*|.*\\.\\w*Logger|org\\.apache\\.flink\\.table\\.types\\..*");

    private static final Pattern CHANGES_A_COLLECTION =
            Pattern.compile(
                    "(put|add|remove|compute|replace|offer|poll|set).*|clear|merge|push|pop|sort|retainAll|flip");

    private static final Pattern OVERWRITES =
            Pattern.compile(
                    "put|putAll|(add|remove|set|clear|reset|compareAndSet|getAndSet|load).*");

    /** The classes whose documentation forbids it, each with the methods that write. */
    private static final Map<Class<?>, Pattern> UNSAFE = new HashMap<>();

    static {
        unsafe(
                "(format|parse|set|apply).*",
                DateFormat.class,
                NumberFormat.class,
                MessageFormat.class);
        unsafe("(setInput|deflate|inflate|reset|finish)", Deflater.class, Inflater.class);
        unsafe("(set|add|roll|clear).*", Calendar.class);
        unsafe("(append|insert|set|delete|replace|reverse).*", StringBuilder.class);
        unsafe(
                "(update|digest|reset|doFinal|init|sign|verify).*",
                MessageDigest.class,
                Mac.class,
                Cipher.class,
                Signature.class,
                CRC32.class,
                CRC32C.class,
                Adler32.class);
        unsafe("(reset|find|matches|lookingAt|replace|append).*", Matcher.class);
        unsafe("(encode|decode|reset)", CharsetEncoder.class, CharsetDecoder.class);
        unsafe("(put.*|clear|flip|rewind|compact)", ByteBuffer.class, CharBuffer.class);
        unsafe(
                "(parse|transform|evaluate|compile|reset).*",
                DocumentBuilder.class,
                SAXParser.class,
                Transformer.class,
                XPath.class,
                XPathExpression.class);
        Stream.of(
                        HashMap.class,
                        TreeMap.class,
                        WeakHashMap.class,
                        IdentityHashMap.class,
                        HashSet.class,
                        TreeSet.class,
                        ArrayList.class,
                        LinkedList.class,
                        ArrayDeque.class,
                        PriorityQueue.class,
                        BitSet.class)
                .forEach(type -> UNSAFE.put(type, CHANGES_A_COLLECTION));
    }

    private static final ClassValue<Boolean> IS_HARMLESS =
            new ClassValue<>() {
                @Override
                protected Boolean computeValue(Class<?> type) {
                    return type.isPrimitive() || HARMLESS.matcher(type.getName()).matches();
                }
            };

    private static final ClassValue<Optional<Class<?>>> UNSAFE_KIND =
            new ClassValue<>() {
                @Override
                protected Optional<Class<?>> computeValue(Class<?> type) {
                    return UNSAFE.keySet().stream()
                            .filter(kind -> kind.isAssignableFrom(type))
                            .findFirst();
                }
            };

    private Sharing() {}

    /** Whether a static field of the function's own can be set, or holds what can change. */
    public static boolean hasStaticState(FunctionCode code) {
        return code.sites().anyMatch(site -> usesStaticState(code, site));
    }

    /** Whether it uses such a field after its class has been initialized. */
    public static boolean usesStaticState(FunctionCode code, Site site) {
        return site.isStaticField()
                && !site.method.isInitializer()
                && code.ownField(site)
                        .filter(
                                field ->
                                        !Modifier.isFinal(field.getModifiers())
                                                || !isHarmless(field.getType()))
                        .isPresent();
    }

    /**
     * A test may have pointed the function at a mock by way of a static field. A copy would not
     * know, and would call the real thing.
     */
    public static boolean isSafeToCopy(FunctionCode code) {
        return !hasStaticState(code) || code.effects().outside().isEmpty();
    }

    /** Whether it looks like a step of a change that others could see half done. */
    static boolean mayOverwrite(Site site) {
        return site.isCall()
                ? OVERWRITES.matcher(site.call().name).matches()
                : site.opcode() == Opcodes.PUTSTATIC
                        || site.opcode() == Opcodes.PUTFIELD
                        || site.writesArray();
    }

    static boolean isHarmless(Class<?> type) {
        return IS_HARMLESS.get(type);
    }

    /** Whether no two threads may make this call on this object at once. */
    static boolean isUnsafeWrite(Site site, Object receiver) {
        return site.hasReceiver()
                && UNSAFE_KIND
                        .get(receiver.getClass())
                        .map(UNSAFE::get)
                        .filter(writes -> writes.matcher(site.call().name).matches())
                        .isPresent()
                && !isOverridden(site.call().name, receiver.getClass());
    }

    /** The public class by which a user knows the object. */
    static String nameOf(Object unsafe) {
        Class<?> type = unsafe.getClass();
        boolean known =
                type.getName().startsWith("java.") && Modifier.isPublic(type.getModifiers());
        return (known ? type : UNSAFE_KIND.get(type).orElse(type)).getSimpleName();
    }

    /** A subclass may well take a lock in it. */
    private static boolean isOverridden(String name, Class<?> type) {
        return Arrays.stream(type.getMethods())
                .anyMatch(
                        method ->
                                method.getName().equals(name)
                                        && !method.getDeclaringClass().getModule().isNamed());
    }

    private static void unsafe(String writes, Class<?>... types) {
        Pattern pattern = Pattern.compile(writes);
        Arrays.stream(types).forEach(type -> UNSAFE.put(type, pattern));
    }
}
