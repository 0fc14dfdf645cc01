package dev.udfkit.testkit.internal.inputs;

import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.core.scenario.RareTimes;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;

/**
 * Text as people have it. Hosts and addresses are those that are reserved for examples or local.
 */
enum Format {
    INTEGER(
            "(Integer|Long|Short|Byte|BigInteger)\\.(parse\\w+|valueOf|decode|<init>)",
            random ->
                    oneOf(random, "", "", "", "-")
                            + random.nextInt(random.nextBoolean() ? 20 : 1000)),
    DECIMAL(
            "(Double|Float|BigDecimal)\\.(parse\\w+|valueOf|<init>)|(Number|Decimal)Format\\.parse|NumberUtils\\..*",
            random -> INTEGER.draw(random) + oneOf(random, ".5", ".25", ".0", ".75", "")),
    BOOLEAN("Boolean\\.(parseBoolean|valueOf)", random -> oneOf(random, "true", "false", "TRUE")),
    DATE("(LocalDate|Date)\\.(parse|valueOf)", random -> time(random, "uuuu-MM-dd")),
    TIME("(LocalTime|Time)\\.(parse|valueOf)", random -> time(random, "HH:mm:ss")),
    TIMESTAMP("Timestamp\\.valueOf", random -> time(random, "uuuu-MM-dd HH:mm:ss")),
    LOCAL_DATE_TIME(
            "(Local)?DateTime\\.(parse|<init>)", random -> time(random, "uuuu-MM-dd'T'HH:mm:ss")),
    INSTANT("Instant\\.parse", random -> time(random, "uuuu-MM-dd'T'HH:mm:ss'Z'")),
    OFFSET_DATE_TIME(
            "(Offset|Zoned)DateTime\\.parse",
            random ->
                    LOCAL_DATE_TIME.draw(random)
                            + oneOf(random, "Z", "+02:00", "-05:00", "+05:30")),
    MONTH("YearMonth\\.parse", random -> time(random, "uuuu-MM")),
    COMPACT_DATE("", random -> time(random, "uuuuMMdd")),
    EPOCH_MILLIS("", random -> String.valueOf(RareTimes.draw(random).toEpochMilli())),
    DURATION(
            "(Duration|Period)\\.parse", random -> oneOf(random, "P2D", "PT15M", "PT1H30M", "P1M")),
    DATE_PATTERN(
            "(DateTimeFormat\\w*\\.(of|for)Pattern|SimpleDateFormat\\.<init>)",
            random -> oneOf(random, "yyyy-MM-dd", "yyyy-MM-dd HH:mm:ss", "yyyyMMdd", "HH:mm:ss")),
    ZONE(
            "(ZoneId\\.of|TimeZone\\.getTimeZone|DateTimeZone\\.forID)",
            random ->
                    oneOf(
                            random,
                            "UTC",
                            "Europe/Berlin",
                            "America/New_York",
                            "Asia/Kolkata",
                            "Asia/Shanghai")),
    OFFSET("ZoneOffset\\.of", random -> oneOf(random, "+08:00", "-05:00", "Z")),
    LOCALE(
            "Locale\\.(forLanguageTag|<init>|of)",
            random -> oneOf(random, "en", "en-US", "de", "tr", "zh-CN")),
    CURRENCY("Currency\\.getInstance", random -> oneOf(random, "EUR", "USD", "JPY")),
    CHARSET("Charset\\.forName", random -> oneOf(random, "UTF-8", "ISO-8859-1", "UTF-16")),
    DIGEST("MessageDigest\\.getInstance", random -> oneOf(random, "MD5", "SHA-1", "SHA-256")),
    REGEX("Pattern\\.compile", random -> oneOf(random, "[0-9]+", "(\\w+)", "^(a|b)(.*)$", ",")),
    UUID(
            "UUID\\.fromString",
            random -> new java.util.UUID(random.nextLong(), random.nextLong()).toString()),
    HEX(
            "Hex\\w*\\.(decode|parse)\\w*|.*\\.parseHexBinary",
            random -> hex(random, 1 << random.nextInt(5))),
    PREFIXED_HEX(
            "",
            random -> "0x" + hex(random, Integer.parseInt(oneOf(random, "1", "4", "20", "32")))),
    BASE64(
            "Base64.*\\.decode\\w*",
            random ->
                    Base64.getEncoder()
                            .encodeToString(
                                    oneOf(random, "hello", "a:b", "{\"a\":1}", "0123456789abcdef")
                                            .getBytes(StandardCharsets.UTF_8))),
    PAIRS("", random -> oneOf(random, "a=1&b=2", "a=1;b=x", "a:1,b:2", "a=1,b=2,a=3", "a=1 b=2")),
    URL(
            "UR[IL]\\.(<init>|create)",
            random ->
                    oneOf(random, "https://", "http://")
                            + oneOf(
                                    random,
                                    "www.example.com",
                                    "example.org:8080",
                                    "shop.eu.example.net",
                                    "me@example.com")
                            + oneOf(random, "", "/", "/a/b.html", "/a%20b/")
                            + oneOf(random, "", "?a=1&b=2", "?q=x+y&a", "?a=#top")),
    ESCAPED("URLDecoder\\.decode", random -> oneOf(random, "a%20b", "a+b%3Dc", "%E7%89%9B")),
    EMAIL(
            "",
            random ->
                    oneOf(random, "a", "first.last", "name+tag")
                            + oneOf(random, "@example.com", "@mail.example.org")),
    IPV4(
            "Inet\\w*\\.(forString|is\\w+)",
            random ->
                    oneOf(
                                    random,
                                    "192.0.2.",
                                    "203.0.113.",
                                    "10.0.0.",
                                    "172.16.5.",
                                    "192.168.1.",
                                    "127.0.0.")
                            + oneOf(random, "1", "0", "42", "200", "255")),
    IPV6("", random -> oneOf(random, "2001:db8::1", "::1", "2001:db8:0:0:0:ff00:42:8329")),
    NETWORK("", random -> oneOf(random, "192.0.2.0/24", "10.0.0.0/8", "0.0.0.0/0", "192.0.2.1/32")),
    PHONE("", random -> oneOf(random, "+1 202 555 0142", "202-555-0199", "12025550123")),
    CARD("", random -> oneOf(random, "4111111111111111", "4111 1111 1111 1111")),
    VERSION("", random -> random.nextInt(3) + "." + random.nextInt(21) + "." + random.nextInt(4)),
    FILE("Paths?\\.(get|of)", random -> oneOf(random, "/nonexistent/a/b.tar.gz", "a/b.txt")),
    RECORD(
            "",
            random ->
                    String.join(
                            oneOf(random, ",", ",", "|", "\t", ";", " "),
                            "a",
                            INTEGER.draw(random),
                            DECIMAL.draw(random),
                            "b")),
    POINT("", random -> oneOf(random, "52.5,13.25", "-33.75,151.25", "POINT (13.25 52.5)")),
    SENTENCE(
            "",
            random ->
                    oneOf(
                            random,
                            "The quick brown fox.",
                            "snake_case andCamelCase",
                            "one two  two")),
    BROWSER(
            "",
            random ->
                    "Mozilla/5.0 ("
                            + oneOf(random, "Windows NT 10.0; Win64; x64", "Linux; Android 14")
                            + ") AppleWebKit/537.36 Chrome/120.0 Safari/537.36"),
    JSON(
            "",
            random ->
                    oneOf(
                            random,
                            "{\"a\":1,\"b\":\"x\"}",
                            "{\"a\":{\"b\":[1,2]},\"c\":null}",
                            "{\"a\":\"x\",\"b\":true}")),
    JSON_ARRAY(
            "", random -> oneOf(random, "[1,2,3]", "[\"a\",\"b\"]", "[{\"a\":1},{\"a\":2}]", "[]")),
    JSON_PATH("JsonPath\\.compile", random -> oneOf(random, "$.a", "$.a.b", "a.b", "$[0]")),
    XML(
            "",
            random ->
                    "<a id=\""
                            + random.nextInt(9)
                            + "\"><b>"
                            + oneOf(random, "x", "1", " y ")
                            + "</b><c/></a>"),
    XPATH("XPath\\.(evaluate|compile)", random -> oneOf(random, "/a/b", "//b", "//c", "/a/@id"));

    static final List<Format> ALL = List.of(values());

    /** The calls that want such text, each as a class's simple name and a method. */
    private final String calls;

    @SuppressWarnings("ImmutableEnumChecker") // None of them has state.
    private final Function<Random, String> maker;

    Format(String calls, Function<Random, String> maker) {
        this.calls = calls;
        this.maker = maker;
    }

    static Optional<Format> wantedBy(Probe call) {
        String name = call.owner().substring(call.owner().lastIndexOf('.') + 1) + "." + call.name();
        return ALL.stream().filter(format -> name.matches(format.calls)).findFirst();
    }

    String draw(Random random) {
        return maker.apply(random);
    }

    private static String oneOf(Random random, String... texts) {
        return texts[random.nextInt(texts.length)];
    }

    private static String time(Random random, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .format(RareTimes.draw(random).atZone(ZoneOffset.UTC));
    }

    private static String hex(Random random, int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return org.apache.flink.util.StringUtils.byteToHexString(bytes);
    }
}
