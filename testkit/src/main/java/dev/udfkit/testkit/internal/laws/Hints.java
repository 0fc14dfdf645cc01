package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.search.Origins;
import dev.udfkit.testkit.internal.core.text.Manual;
import java.nio.file.FileSystemNotFoundException;
import java.time.DateTimeException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What to say of a failure whose kind tells more than its law does. */
final class Hints {
    static final String IF_NO_ANSWER =
            "Complete the future on every path, with completeExceptionally after a failure. A job waits for it.\nIf it is only slow, allow more with withTimeout(...).";
    static final String IF_SLOW =
            "If it is only slow, allow more with withTimeout(...), or bound its arguments with withRange(...).";
    static final String IF_NO_ACCESS =
            "Kryo may need what a cluster's JVMs have. Start the test's JVM with their options.\n"
                    + Manual.see("projects.md#the-jvms-options");
    static final String IF_IN_A_JAR =
            "In a jar a resource is no file, and the system class loader does not have it.\nRead it with getResourceAsStream, on a class of your own.";

    private static final String IF_UNLINKED =
            "The input is not to blame: the code was compiled against another version of that class.\nBuild it against the Flink and the libraries that it will run with.";
    private static final String IF_CONSTANT =
            "The input is not to blame. Check the pattern or the name that the code gives that call.";
    private static final String IF_ENDLESS =
            "No argument seems to ask for so many: from one input to the next, its rows go from few to over 200,000.\nLook for a loop whose position does not move, or whose counter wraps around.";
    private static final String IF_LOST =
            "Flink closes a function after the end of its input. Emit the last rows in finish().";
    private static final Pattern NO_FILE =
            Pattern.compile("\\.jar![/\\\\]|URI is not hierarchical");

    private Hints() {}

    static Optional<String> remedyFor(FunctionFailure failure, Origins origins) {
        Throwable root = ExceptionUtils.getRootCause(failure.thrown());
        if (failure.lacksAMember()) {
            return Optional.of(IF_UNLINKED);
        } else if (failure.problem() == FunctionFailure.Problem.ENDLESS) {
            return Optional.of(IF_ENDLESS);
        } else if (failure.problem() == FunctionFailure.Problem.LOST) {
            return Optional.of(IF_LOST);
        } else if ((root instanceof IllegalArgumentException || root instanceof DateTimeException)
                && !origins.mayComeFromAnArgument(root)) {
            return Optional.of(IF_CONSTANT);
        }
        return Optional.of(IF_IN_A_JAR)
                .filter(
                        hint ->
                                root instanceof FileSystemNotFoundException
                                        || NO_FILE.matcher(String.valueOf(root.getMessage()))
                                                .find());
    }
}
