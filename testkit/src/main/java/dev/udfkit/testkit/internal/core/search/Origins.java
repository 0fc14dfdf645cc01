package dev.udfkit.testkit.internal.core.search;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.OwnCode;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Executable;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Reads from an exception where it comes from. */
final class Origins {
    /** These report a mistake in the code, whoever throws them. */
    private static final List<Class<?>> MISTAKES =
            List.of(
                    Error.class,
                    NullPointerException.class,
                    IndexOutOfBoundsException.class,
                    ClassCastException.class,
                    IllegalStateException.class,
                    NoSuchElementException.class,
                    ConcurrentModificationException.class,
                    NegativeArraySizeException.class,
                    ArrayStoreException.class,
                    IllegalMonitorStateException.class);

    private static final List<Class<?>> TEXT =
            List.of(
                    CharSequence.class,
                    char[].class,
                    byte[].class,
                    ByteBuffer.class,
                    InputStream.class,
                    Reader.class);

    private static final String BY_ZERO = "/ by zero";
    private static final Pattern PRECONDITION =
            Pattern.compile(".*\\.(Preconditions|Validate|Assert|Verify|Predef\\$)");
    private static final Pattern OVERFLOW = Pattern.compile("(?i).*(overflow|out of .*range).*");
    private static final Pattern PARSE_ERROR =
            Pattern.compile(
                    "Pars|Format|Syntax|Malformed|EOF|BufferUnderflow|Json|JSON|UnsupportedTemporal");

    private final FunctionCode code;
    private final Map<StackTraceElement, Boolean> takesText = new HashMap<>();

    Origins(FunctionCode code) {
        this.code = code;
    }

    /** Whether the function's own code has thrown it, or a precondition that it calls. */
    boolean isDeliberate(Throwable thrown) {
        Throwable root = ExceptionUtils.getRootCause(thrown);
        // A wrapper of any other class only passes on what its cause says.
        Predicate<Throwable> speaksForItself =
                link ->
                        link == root
                                || link instanceof IllegalArgumentException
                                || link instanceof DateTimeException;
        return !isMistake(root)
                && ExceptionUtils.getThrowableList(thrown).stream()
                        .filter(speaksForItself)
                        .anyMatch(this::isOwnThrow);
    }

    /**
     * Hot code throws without message or stack: for a division by zero, and from Java 25 on for an
     * overflow too. The first few exceptions of a class tell which it is.
     */
    boolean isOverflow(Throwable thrown) {
        Throwable root = ExceptionUtils.getRootCause(thrown);
        if (!(root instanceof ArithmeticException)) {
            return false;
        } else if (root.getStackTrace().length == 0) {
            return Runtime.version().feature() >= 25 && !code.history().contains(BY_ZERO);
        } else if (BY_ZERO.equals(root.getMessage())) {
            code.history().add(BY_ZERO);
        }
        return OVERFLOW.matcher(String.valueOf(root.getMessage())).matches();
    }

    /** Whether a library has thrown it while reading text or bytes. */
    boolean isFromAParser(Throwable thrown) {
        return !(ExceptionUtils.getRootCause(thrown) instanceof NullPointerException)
                && ExceptionUtils.getThrowableList(thrown).stream()
                        .filter(link -> !isMistake(link))
                        .anyMatch(this::isParseError);
    }

    /** Whether a library has checked an argument, and turned it down. */
    boolean isRejectedByALibrary(Throwable thrown) {
        Throwable root = ExceptionUtils.getRootCause(thrown);
        return root instanceof IllegalArgumentException
                && Arrays.stream(root.getStackTrace())
                        .limit(1)
                        .anyMatch(frame -> code.isLibrary(frame.getClassName()));
    }

    /** The innermost line of the function's own code that it has come through. */
    String place(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(this::isOwn)
                .findFirst()
                .map(String::valueOf)
                .orElse("");
    }

    private static boolean isMistake(Throwable thrown) {
        return MISTAKES.stream().anyMatch(type -> type.isInstance(thrown))
                || BY_ZERO.equals(thrown.getMessage());
    }

    private boolean isOwn(StackTraceElement frame) {
        return code.isOwn(frame.getClassName()) || OwnCode.isSdk(frame.getClassName());
    }

    private boolean isOwnThrow(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .dropWhile(frame -> PRECONDITION.matcher(frame.getClassName()).matches())
                .limit(1)
                .anyMatch(this::isOwn);
    }

    private boolean isParseError(Throwable thrown) {
        return PARSE_ERROR.matcher(thrown.getClass().getSimpleName()).find()
                || Arrays.stream(thrown.getStackTrace())
                        .takeWhile(frame -> !isOwn(frame))
                        .anyMatch(frame -> takesText.computeIfAbsent(frame, this::takesText));
    }

    private boolean takesText(StackTraceElement frame) {
        try {
            return code.load(frame.getClassName()).stream()
                    .flatMap(type -> named(type, frame.getMethodName()))
                    .flatMap(method -> Arrays.stream(method.getParameterTypes()))
                    .anyMatch(
                            parameter ->
                                    TEXT.stream()
                                            .anyMatch(text -> text.isAssignableFrom(parameter)));
        } catch (NoClassDefFoundError optionalDependency) {
            return false;
        }
    }

    private static Stream<? extends Executable> named(Class<?> type, String name) {
        return name.equals("<init>")
                ? Arrays.stream(type.getDeclaredConstructors())
                : Arrays.stream(type.getDeclaredMethods())
                        .filter(method -> method.getName().equals(name));
    }
}
