package dev.udfkit.testkit.internal.cluster;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** A job could not be planned, failed, or ran out of time. */
public final class JobFailure extends RuntimeException {
    private static final Set<String> CALLED_BY_FLINK =
            Set.of(
                    "open",
                    "close",
                    "eval",
                    "onTimer",
                    "createAccumulator",
                    "accumulate",
                    "retract",
                    "merge",
                    "getValue",
                    "emitValue",
                    "emitUpdateWithRetract",
                    "add",
                    "getResult");

    private final Stage stage;
    private final Throwable reason;

    public JobFailure(Stage stage, Throwable reason) {
        super(reason);
        this.stage = stage;
        this.reason = reason;
    }

    public Stage stage() {
        return stage;
    }

    /** The function's own exception and the method that it left, without Flink's wrappers. */
    public Optional<FunctionFailure> inFunction(Class<?> function, @Nullable Struct row) {
        Set<String> classes =
                Stream.of(
                                List.<Class<?>>of(function),
                                ClassUtils.getAllSuperclasses(function),
                                ClassUtils.getAllInterfaces(function))
                        .flatMap(List::stream)
                        .map(Class::getName)
                        .collect(Collectors.toSet());
        for (Throwable cause : causes()) {
            Optional<String> method =
                    Arrays.stream(cause.getStackTrace())
                            .filter(
                                    frame ->
                                            classes.contains(frame.getClassName())
                                                    && CALLED_BY_FLINK.contains(
                                                            frame.getMethodName()))
                            .map(StackTraceElement::getMethodName)
                            .reduce((inner, outer) -> outer);
            if (method.isPresent()) {
                boolean takesRow =
                        Set.of("eval", "accumulate", "retract", "add").contains(method.get());
                return Optional.of(new FunctionFailure(method.get(), takesRow ? row : null, cause));
            }
        }
        return Optional.empty();
    }

    public Throwable rootCause() {
        List<Throwable> causes = causes();
        return causes.get(causes.size() - 1);
    }

    /** Completes a sentence that starts with the name of the function, or with "The query". */
    public String describe() {
        switch (stage) {
            case PLANNING:
                return "cannot be planned: " + String.join("\n  ", messages());
            case TIMEOUT:
                return reason.getMessage() + ", and its job was cancelled.";
            default:
                return "makes the job fail: " + rootCause();
        }
    }

    /** Each only once, although a wrapper may repeat its cause's. */
    private List<String> messages() {
        List<String> messages = new ArrayList<>();
        for (Throwable cause : causes()) {
            // The parser goes on to list every keyword that it knows.
            String message =
                    Objects.toString(cause.getMessage(), "")
                            .replaceFirst("(?s)\\s*Was expecting( one of)?:.*", "");
            if (!message.isEmpty()
                    && messages.stream().noneMatch(earlier -> earlier.contains(message))) {
                messages.add(message);
            }
        }
        return messages.isEmpty() ? List.of(reason.toString()) : messages;
    }

    private List<Throwable> causes() {
        return org.apache.commons.lang3.exception.ExceptionUtils.getThrowableList(reason);
    }

    /** How far the job came. */
    public enum Stage {
        PLANNING,
        RUNNING,
        TIMEOUT
    }
}
