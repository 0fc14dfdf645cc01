package dev.udfkit.testkit.internal.laws.environment;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.DataFlow;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.Site;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Advice on the calls in a function's own code that use the JVM's locale or charset. */
public final class DefaultsAdvice {
    private static final String UTF_8 = "StandardCharsets.UTF_8";
    private static final String SYMBOLS = "DecimalFormatSymbols.getInstance(Locale.ROOT)";

    /** Each call, with what to write in its place. */
    private static final Map<Pattern, String> CHARSET =
            table(
                    "java/lang/String\\.getBytes\\(\\)", "getBytes(" + UTF_8 + ")",
                    "java/lang/String\\.<init>\\(\\[B(II)?\\)", "%s(..., " + UTF_8 + ")",
                    "java/io/ByteArrayOutputStream\\.toString\\(\\)", "toString(" + UTF_8 + ")",
                    "java/io/(File(Reader|Writer)|InputStreamReader|OutputStreamWriter)\\.<init>\\(L[^;]*;Z?\\)",
                            "%s(..., " + UTF_8 + ")",
                    "java/io/Print(Stream|Writer)\\.<init>\\(Ljava/io/OutputStream;Z?\\)",
                            "%s(out, false, " + UTF_8 + ")",
                    "java/io/Print(Stream|Writer)\\.<init>\\(Ljava/(io/File|lang/String);\\)",
                            "%s(file, " + UTF_8 + ")",
                    "java/util/Scanner\\.<init>\\(Ljava/(io/(File|InputStream)|nio/\\w+/\\w+);\\)",
                            "%s(..., " + UTF_8 + ")",
                    "java/net/URL(En|De)coder\\.\\w+\\(Ljava/lang/String;\\)",
                            "%s(text, " + UTF_8 + ")",
                    "java/nio/charset/Charset\\.defaultCharset", UTF_8);

    private static final Map<Pattern, String> LOCALE =
            table(
                    "java/lang/String\\.toLowerCase\\(\\)", "toLowerCase(Locale.ROOT)",
                    "java/lang/String\\.toUpperCase\\(\\)", "toUpperCase(Locale.ROOT)",
                    "java/lang/String\\.(format\\(Ljava/lang/String;|formatted)",
                            "String.format(Locale.ROOT, ...)",
                    "java/text/SimpleDateFormat\\.<init>\\((Ljava/lang/String;)?\\)",
                            "%s(pattern, Locale.ROOT)",
                    "java/text/DecimalFormat\\.<init>\\((Ljava/lang/String;)?\\)",
                            "%s(pattern, " + SYMBOLS + ")",
                    "java/text/\\w+\\.get\\w*Instance\\(I*\\)", "%s(..., Locale.ROOT)",
                    "java/time/format/DateTimeFormatter\\.ofPattern\\(Ljava/lang/String;\\)",
                            "%s(pattern, Locale.ROOT)",
                    "java/time/format/DateTimeFormatter\\.ofLocalized",
                            "%s(...).withLocale(Locale.ROOT)",
                    "java/util/Calendar\\.getInstance\\((Ljava/util/TimeZone;)?\\)",
                            "%s(zone, Locale.ROOT)",
                    "java/util/Locale\\.getDefault", "Locale.ROOT");

    /** These calls use the locale only for such parts of their pattern. */
    private static final Map<String, Pattern> LOCAL_PARTS =
            Map.of(
                    "format", Pattern.compile("(^|[^%])(%%)*%[-#+ 0,(<$.\\d]*[deEfgGtTSC]"),
                    "formatted", Pattern.compile("(^|[^%])(%%)*%[-#+ 0,(<$.\\d]*[deEfgGtTSC]"),
                    "ofPattern", Pattern.compile("^([^']|'[^']*')*?(MMM|LLL|QQQ|[GEaBzvwWYec])"));

    private static final Pattern SETS_THE_LOCALE =
            Pattern.compile("withLocale|localizedBy|set\\w+FormatSymbols");
    private static final Pattern LOGS =
            Pattern.compile(".*(Logger|/Log|Logging|/PrintStream|/Preconditions|/Validate)");

    private static final Pattern BUILDS_TEXT =
            Pattern.compile(
                    "java/lang/(StringBu\\w+\\.(<init>|append|toString)|String\\.\\w+\\(.*\\)Ljava/lang/String;)");

    private DefaultsAdvice() {}

    public static List<String> onCharset(FunctionCode code) {
        return advise(code, CHARSET, "charset");
    }

    public static List<String> onLocale(FunctionCode code) {
        return advise(code, LOCALE, "locale");
    }

    private static List<String> advise(
            FunctionCode code, Map<Pattern, String> calls, String setting) {
        return code.sites()
                .filter(site -> site.isCall() && site.call().owner.startsWith("java/"))
                .filter(site -> !site.method.node.name.equals("toString"))
                .sorted(
                        Comparator.comparing((Site site) -> site.method.owner.name)
                                .thenComparing(Site::line))
                .flatMap(site -> advise(code, site, calls, setting).stream())
                .collect(toList());
    }

    private static Optional<String> advise(
            FunctionCode code, Site site, Map<Pattern, String> calls, String setting) {
        return calls.entrySet().stream()
                .filter(call -> site.calls(call.getKey()))
                .findFirst()
                .filter(call -> hasLocalParts(code, site) && !isHarmless(code, site))
                .map(
                        call ->
                                site
                                        + " uses the "
                                        + setting
                                        + " of the machine that it runs on.\nWrite "
                                        + String.format(call.getValue(), site.callee())
                                        + ".");
    }

    /** Whether a format goes on to get a locale, or text goes only into messages. */
    private static boolean isHarmless(FunctionCode code, Site site) {
        if (site.call().owner.contains("Format")) {
            return code.flow().spread(site, use -> false).uses.stream()
                    .anyMatch(
                            use ->
                                    use.site.isCall()
                                            && SETS_THE_LOCALE
                                                    .matcher(use.site.call().name)
                                                    .matches());
        }
        DataFlow.Spread text = code.flow().spread(site, use -> buildsText(use.site));
        return !text.leaves()
                && text.uses.stream()
                        .allMatch(use -> buildsText(use.site) || takesAMessage(code, use.site));
    }

    private static boolean buildsText(Site site) {
        return site.writesArray()
                || site.opcode() == Opcodes.CHECKCAST
                || site.calls(BUILDS_TEXT)
                || (site.opcode() == Opcodes.INVOKEDYNAMIC
                        && ((InvokeDynamicInsnNode) site.instruction)
                                .desc.endsWith(")Ljava/lang/String;"));
    }

    private static boolean takesAMessage(FunctionCode code, Site site) {
        return site.isCall()
                && (LOGS.matcher(site.call().owner).matches()
                        || code.load(site.call().owner)
                                .filter(Throwable.class::isAssignableFrom)
                                .isPresent());
    }

    private static boolean hasLocalParts(FunctionCode code, Site site) {
        Pattern parts = LOCAL_PARTS.get(site.call().name);
        return parts == null || code.constantOperands(site).anyMatch(parts.asPredicate());
    }

    private static Map<Pattern, String> table(String... pairs) {
        Map<Pattern, String> table = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            table.put(Pattern.compile(pairs[i]), pairs[i + 1]);
        }
        return table;
    }
}
