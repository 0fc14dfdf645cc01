package dev.udfkit.testkit.internal.code.probe;

import dev.udfkit.testkit.internal.code.OwnCode;
import java.security.CodeSource;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the classes of a function's project from libraries, also where one jar holds both. */
public final class Project {
    private static final Pattern KIT = Pattern.compile("dev\\.udfkit\\.(sdk|shaded|testkit)\\.");

    /** An organisation is named by two parts of a package, or by three under a shared host. */
    private static final Pattern ORGANISATION =
            Pattern.compile(
                    "(org\\.apache|com\\.google|\\w+\\.(github|gitlab|com?))\\.\\w+\\.|(\\w+\\.){1,2}");

    private final OwnCode code;
    private final @Nullable CodeSource source;
    private final boolean inFolder;
    private final String organisation;

    public Project(Class<?> function, OwnCode code) {
        this.code = code;
        this.source = function.getProtectionDomain().getCodeSource();
        this.inFolder = source != null && String.valueOf(source.getLocation()).endsWith("/");
        Matcher start = ORGANISATION.matcher(function.getName());
        this.organisation =
                OwnCode.isPlatform(function.getName())
                        ? function.getPackageName() + "."
                        : start.lookingAt() ? start.group() : "";
    }

    /** Whole packages are copied, since their classes reach into each other. */
    public boolean isCopied(String className) {
        boolean related =
                organisation.isEmpty()
                        ? !className.contains(".")
                        : className.startsWith(organisation);
        if (className.startsWith(CopyLoader.KIT) || className.startsWith("java.")) {
            return false;
        } else if (OwnCode.isPlatform(className)) {
            return (related || inFolder) && isBuiltWithIt(className);
        }
        return related || (inFolder && isBuiltWithIt(className));
    }

    /** The kit's own base classes are not the user's to cover. */
    public boolean isProbed(String className) {
        return isCopied(className) && (!isKit(className) || (inFolder && isBuiltWithIt(className)));
    }

    public static boolean isKit(String className) {
        return KIT.matcher(className).lookingAt();
    }

    private boolean isBuiltWithIt(String className) {
        return code.load(className)
                .filter(type -> Objects.equals(source, type.getProtectionDomain().getCodeSource()))
                .isPresent();
    }
}
