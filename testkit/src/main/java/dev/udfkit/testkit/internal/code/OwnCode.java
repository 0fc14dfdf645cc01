package dev.udfkit.testkit.internal.code;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Tells the classes of a user's project from libraries. It goes by names alone, so the answer is
 * the same for a folder of classes, a thin jar and a fat jar.
 */
public final class OwnCode {
    /** Names the project's packages, between commas, where the rule does not fit. */
    public static final String PROPERTY = "udfkit.ownPackages";

    private static final Pattern PLATFORM =
            Pattern.compile("(javax?|jdk|sun|scala|kotlin|org\\.apache\\.flink)\\.");

    private static final Pattern FLINK =
            Pattern.compile(
                    "org\\.apache\\.flink\\.(api|cdc|cep|configuration|connectors?|core|formats|metrics|runtime|shaded|streaming|types|util"
                            + "|table\\.(annotation|api|catalog|connector|data|filesystem|functions|legacy|operations|planner|runtime|sources|types|utils))\\.");

    private static final Pattern SDK = Pattern.compile("dev\\.udfkit\\.(sdk|shaded)\\.");

    /** Under these, the next name is that of another owner, or of another product. */
    private static final String SHARED =
            "\\w+\\.(github|gitlab|gitee|bitbucket|codeberg|sourceforge|sf|googlecode|apache|eclipse|google|alibaba"
                    + "|ac|co|com|edu|gov|ne|net|or|org)";

    private static final String DOMAIN =
            "([a-z]{2}|com|org|net|edu|gov|dev|app|biz|info|tech|xyz|top|cloud|software|tools)";

    private static final Pattern OWNER =
            Pattern.compile(
                    "org\\.apache\\.flink\\.(table\\.)?\\w+\\.|"
                            + SHARED
                            + "\\.\\w+\\.|"
                            + DOMAIN
                            + "\\.(\\w+\\.)?");

    /** Libraries whose packages are not named after a domain. */
    private static final Pattern PLAIN_LIBRARY =
            Pattern.compile(
                    "(\\w*\\d\\w*|akka|antlr|cats|clojure|feign|gnu|groovy|jakarta|javassist|jodd|junit|kafka|kotlinx|lombok"
                            + "|okio|opennlp|oracle|oshi|reactor|redis|shapeless|smile|spray|ua_parser|weka)\\.");

    private static final Pattern RELOCATED =
            Pattern.compile(
                    "\\.(shaded?|shadow|relocated|repackaged|thirdparty|vendor(ed)?|libs|deps"
                            + "|jackson|gson|fastjson2?|guava|jsoup|lang3|netty|okhttp3|protobuf|com\\.\\w+|org\\.apache)\\.");

    private final Set<String> functions;
    private final Set<String> packages = new HashSet<>();
    private final List<String> chosen = new ArrayList<>();
    private final Set<String> owners = new HashSet<>();
    private boolean hasNoDomain;

    /** The project that these classes belong to. */
    public OwnCode(Collection<String> functions) {
        this.functions = Set.copyOf(functions);
        for (String name : StringUtils.split(System.getProperty(PROPERTY, ""), ", \t\r\n")) {
            chosen.add(name + ".");
        }
        for (String function : functions) {
            Matcher owner = OWNER.matcher(function);
            packages.add(ClassUtils.getPackageName(function));
            if (owner.lookingAt()) {
                owners.add(owner.group());
            } else {
                hasNoDomain = true;
            }
        }
    }

    /** The project of a function, with those of its base classes. */
    static OwnCode of(Class<?> function) {
        List<String> names = new ArrayList<>(List.of(function.getName()));
        ClassUtils.getAllSuperclasses(function).stream()
                .map(Class::getName)
                .filter(base -> !isSdk(base) && !isJdkOrFlink(base))
                .forEach(names::add);
        return new OwnCode(names);
    }

    /** Whether the user has written the class. The name may have dots or slashes. */
    public boolean contains(String className) {
        String name = className.replace('/', '.');
        return isSdk(name) ? isNestmate(name) : isCopied(name);
    }

    /** Whether the class is neither the user's, nor the JDK's, Flink's or the sdk's. */
    public boolean isLibrary(String className) {
        return !className.startsWith("[")
                && !isPlatform(className)
                && !isSdk(className)
                && !contains(className);
    }

    /** Whole packages are copied, since their classes reach into each other. */
    boolean isCopied(String name) {
        if (name.startsWith("[") || name.startsWith(CopyLoader.TESTKIT)) {
            return false;
        } else if (isJdkOrFlink(name)) {
            return isNestmate(name);
        } else if (packages.contains(ClassUtils.getPackageName(name))) {
            return true;
        } else if (!chosen.isEmpty()) {
            return chosen.stream().anyMatch(name::startsWith);
        }
        Matcher owner = OWNER.matcher(name);
        return owner.lookingAt()
                ? owners.contains(owner.group()) && !isRelocated(name, owner.end())
                : hasNoDomain && !PLAIN_LIBRARY.matcher(name).lookingAt() && !isRelocated(name, 0);
    }

    /** A package that a function itself is under is the user's, whatever it is called. */
    private boolean isRelocated(String name, int from) {
        Matcher mark = RELOCATED.matcher("." + name);
        for (int next = from; mark.find(next); next = mark.end() - 1) {
            String marked = name.substring(0, mark.end() - 1);
            if (functions.stream().noneMatch(function -> function.startsWith(marked))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the class is in a package of the JDK, of Flink, or of a language's runtime. */
    public static boolean isPlatform(String className) {
        return PLATFORM.matcher(className).lookingAt();
    }

    /** Whether Flink or a connector has the class. Some users write under Flink's name too. */
    public static boolean isFlink(String className) {
        return FLINK.matcher(className).lookingAt();
    }

    /** Whether the class is the sdk's, under its own name or relocated. */
    public static boolean isSdk(String className) {
        return SDK.matcher(className).lookingAt();
    }

    private static boolean isJdkOrFlink(String className) {
        return className.startsWith("org.apache.flink.")
                ? isFlink(className)
                : isPlatform(className);
    }

    private boolean isNestmate(String name) {
        String outermost = StringUtils.substringBefore(name, "$");
        return functions.stream()
                .anyMatch(function -> StringUtils.substringBefore(function, "$").equals(outermost));
    }
}
