package dev.udfkit.testkit.internal.run;

import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.OwnCode;
import dev.udfkit.testkit.internal.memory.CallSession;
import dev.udfkit.testkit.internal.memory.Session;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.value.Bytes;
import dev.udfkit.testkit.internal.value.PlainValues;
import dev.udfkit.testkit.internal.value.Struct;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Tells a function that turns its input down on purpose from one that crashes on it. */
final class Refusals {
    /** No number up to this one justifies filling the heap. */
    private static final int MODEST = 2_000_000;

    private static final int SAMPLES_TRIED = 6;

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

    private static final Pattern PRECONDITION =
            Pattern.compile(".*\\.(Preconditions|Validate|Assert|Verify|Predef\\$)");
    private static final Pattern OVERFLOW = Pattern.compile("(?i).*(overflow|out of .*range).*");
    private static final Pattern PARSE_ERROR =
            Pattern.compile(".*(Pars|Format|Syntax|Malformed|EOF|Json|JSON|UnsupportedTemporal).*");

    private final Session<?> session;
    private final OwnCode code;
    private final Map<StackTraceElement, Boolean> takesText = new HashMap<>();

    Refusals(Session<?> session) {
        this.session = session;
        this.code = session.target().subject().code();
    }

    /** The refusal that excuses the failure, if there is one. It runs the function again. */
    Optional<FunctionFailure> excuse(FunctionFailure failure, Scenario scenario) {
        if (failure.isInLifecycle() || scenario.size() == 0) {
            return Optional.empty();
        } else if (failure.fillsTheHeap() || failure.problem() == FunctionFailure.Problem.ENDLESS) {
            boolean oneCall = failure.row() != null && !session.target().kind().aggregates();
            double asked = PlainValues.size(oneCall ? failure.row() : scenario.addedRows());
            return Optional.of(failure)
                    .filter(
                            excess ->
                                    asked
                                            > (excess.fillsTheHeap()
                                                    ? MODEST
                                                    : CallSession.SMALL_ARGUMENT));
        }
        Optional<FunctionFailure> plain = session.plainFailure(scenario);
        if (plain.isPresent()) {
            return plain.filter(own -> isOnPurpose(own, scenario));
        }
        return Optional.of(failure)
                .filter(other -> isOverflow(other) && canOverflowPlainly(scenario));
    }

    private boolean isOnPurpose(FunctionFailure failure, Scenario scenario) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(failure.thrown());
        Throwable root = chain.get(chain.size() - 1);
        if (failure.problem() != FunctionFailure.Problem.THREW
                || failure.isInLifecycle()
                || root instanceof NullPointerException) {
            return false;
        }
        // A wrapper of any other class only passes on what its cause says.
        boolean thrownByItself =
                !isMistake(root)
                        && chain.stream()
                                .filter(
                                        link ->
                                                link == root
                                                        || link instanceof IllegalArgumentException
                                                        || link instanceof DateTimeException)
                                .anyMatch(this::isOwnThrow);
        return thrownByItself
                || isOverflow(failure)
                || (chain.stream().anyMatch(this::isFromParser) && isDueToText(failure, scenario));
    }

    private static boolean isMistake(Throwable thrown) {
        return MISTAKES.stream().anyMatch(type -> type.isInstance(thrown))
                || "/ by zero".equals(thrown.getMessage());
    }

    private boolean isOwnThrow(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .map(StackTraceElement::getClassName)
                .dropWhile(name -> PRECONDITION.matcher(name).matches())
                .limit(1)
                .anyMatch(code::contains);
    }

    /** The JVM drops the message of an exception that hot code has thrown many times before. */
    private static boolean isOverflow(FunctionFailure failure) {
        Throwable root = ExceptionUtils.getRootCause(failure.thrown());
        return root instanceof ArithmeticException
                && (root.getStackTrace().length == 0
                        || OVERFLOW.matcher(String.valueOf(root.getMessage())).matches());
    }

    /** Rows that add up in one order can overflow in another, but only if one is that large. */
    private boolean canOverflowPlainly(Scenario scenario) {
        return scenario.addedRows().stream()
                .distinct()
                .sorted(Comparator.<Struct>comparingDouble(PlainValues::size).reversed())
                .map(row -> Scenario.inserting(Collections.nCopies(scenario.size() + 1, row)))
                .anyMatch(
                        copies ->
                                session.plainFailure(copies)
                                        .filter(Refusals::isOverflow)
                                        .isPresent());
    }

    /** Whether a library threw it while it was reading text or bytes. */
    private boolean isFromParser(Throwable thrown) {
        return !isMistake(thrown)
                && (PARSE_ERROR.matcher(thrown.getClass().getSimpleName()).matches()
                        || Arrays.stream(thrown.getStackTrace())
                                .takeWhile(frame -> !code.contains(frame.getClassName()))
                                .anyMatch(
                                        frame ->
                                                takesText.computeIfAbsent(frame, this::takesText)));
    }

    private boolean takesText(StackTraceElement frame) {
        try {
            return code.load(frame.getClassName()).stream()
                    .<Executable>flatMap(
                            type ->
                                    Arrays.stream(
                                            frame.getMethodName().equals("<init>")
                                                    ? type.getDeclaredConstructors()
                                                    : type.getDeclaredMethods()))
                    .filter(
                            method ->
                                    method instanceof Constructor
                                            || method.getName().equals(frame.getMethodName()))
                    .flatMap(method -> Arrays.stream(method.getParameterTypes()))
                    .anyMatch(
                            parameter ->
                                    TEXT.stream()
                                            .anyMatch(text -> text.isAssignableFrom(parameter)));
        } catch (NoClassDefFoundError optionalDependency) {
            return false;
        }
    }

    /**
     * Whether it was generated text that did not parse, and not a NULL or a typed value beside it.
     */
    private boolean isDueToText(FunctionFailure failure, Scenario scenario) {
        List<Struct> rows = failure.row() == null ? scenario.addedRows() : List.of(failure.row());
        IntPredicate isText =
                position ->
                        !session.options().supplies(position)
                                && rows.stream()
                                        .flatMap(row -> PlainValues.leaves(row.get(position)))
                                        .anyMatch(
                                                leaf ->
                                                        leaf instanceof String
                                                                || leaf instanceof Bytes);
        if (IntStream.range(0, rows.get(0).size()).noneMatch(isText)
                || isAboutNull(failure, rows)) {
            return false;
        }
        boolean onlyText = IntStream.range(0, rows.get(0).size()).allMatch(isText);
        return onlyText
                || rows.size() > 1
                || dependsOn(isText, rows.get(0))
                || !dependsOn(isText.negate(), rows.get(0));
    }

    private static boolean isAboutNull(FunctionFailure failure, List<Struct> rows) {
        Predicate<@Nullable Object> saysNull =
                text ->
                        text instanceof String
                                && ((String) text).toLowerCase(Locale.ROOT).contains("null");
        return PlainValues.hasNull(rows)
                && saysNull.test(ExceptionUtils.getRootCause(failure.thrown()).getMessage())
                && PlainValues.leaves(rows).noneMatch(saysNull);
    }

    /** Whether other values in one of these places change how the row fails. */
    private boolean dependsOn(IntPredicate positions, Struct row) {
        Optional<String> original = outcome(row);
        return IntStream.range(0, row.size())
                .filter(positions)
                .anyMatch(
                        position ->
                                session.samples().stream()
                                        .limit(SAMPLES_TRIED)
                                        .anyMatch(
                                                sample ->
                                                        !outcome(
                                                                        row.with(
                                                                                position,
                                                                                sample.get(
                                                                                        position)))
                                                                .equals(original)));
    }

    private Optional<String> outcome(Struct row) {
        return session.plainFailure(Scenario.inserting(List.of(row)))
                .map(failure -> failure.thrown().toString());
    }
}
