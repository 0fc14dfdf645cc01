package dev.udfkit.testkit.internal.command;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.jar.MissingClasses;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Tells a class that could not be loaded from a fault in the function. */
final class MissingLibrary {
    /** The same error, with a sentence for a message, stands for a failed initializer. */
    private static final Pattern CLASS_NAME = Pattern.compile("[^ ]+");

    private static final Map<String, String> RUNTIMES =
            Map.of(
                    "kotlin",
                    "org.jetbrains.kotlin:kotlin-stdlib",
                    "scala",
                    "org.scala-lang:scala-library");

    private MissingLibrary() {}

    static Optional<Finding> behind(String function, @Nullable Throwable thrown) {
        for (Throwable cause : ExceptionUtils.getThrowableList(thrown)) {
            String message = String.valueOf(cause.getMessage());
            if (cause instanceof TypeNotPresentException) {
                return missing(function, ((TypeNotPresentException) cause).typeName());
            } else if (cause instanceof NoClassDefFoundError
                    && CLASS_NAME.matcher(message).matches()) {
                return missing(function, message.replace('/', '.'));
            } else if (cause instanceof UnsupportedClassVersionError) {
                return Optional.of(
                        new Finding(
                                        "BytecodeTooNew",
                                        function
                                                + " needs a class that is too new for Java "
                                                + Runtime.version().feature()
                                                + ".")
                                .note(message)
                                .note(
                                        "Point JAVA_HOME at a newer JDK, and run the command again."));
            }
        }
        return Optional.empty();
    }

    private static Optional<Finding> missing(String function, String needed) {
        return Optional.of(
                new Finding(
                                MissingClasses.NAME,
                                function + " needs " + needed + ", which is not there.")
                        .note(remedyFor(needed)));
    }

    private static String remedyFor(String needed) {
        String runtime = RUNTIMES.get(StringUtils.substringBefore(needed, "."));
        if (runtime != null) {
            return "That is part of the language's runtime, which a plain jar task leaves out. Check the fat jar that you will deploy.\nIf the cluster provides the runtime, name it:\n\n  -Dudfkit.libraries="
                    + runtime
                    + ":VERSION";
        } else if (needed.startsWith("org.apache.flink.")) {
            return "If it was built for another Flink, name that one with -Dflink.version.\nIf the class is a connector's or a format's, name its jar with -Dudfkit.libraries.";
        }
        return "Put the library that has it in the jar. If the cluster provides it, name it with -Dudfkit.libraries:\na jar, a folder of jars, or GROUP:ARTIFACT:VERSION.";
    }
}
