package dev.udfkit.testkit.internal.core.function;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a test has said about the values of one argument, as literals. */
public final class Input {
    /** The ways to say it. */
    public enum Form {
        VALUES,
        GENERATOR,
        CONSTANT,
        RANGE,
        SAMPLES
    }

    private final Form form;
    private final List<@Nullable Object> literals;
    private final @Nullable Function<Random, ?> generator;

    private Input(
            Form form, List<@Nullable Object> literals, @Nullable Function<Random, ?> generator) {
        this.form = form;
        this.literals = literals;
        this.generator = generator;
    }

    /** Takes the values or samples, the one constant, or the two ends of the range. */
    public static Input of(Form form, List<@Nullable Object> literals) {
        return new Input(form, literals, null);
    }

    public static Input from(Function<Random, ?> generator) {
        return new Input(Form.GENERATOR, List.of(), generator);
    }

    public Form form() {
        return form;
    }

    public List<@Nullable Object> literals() {
        return literals;
    }

    public Function<Random, ?> generator() {
        return requireNonNull(generator);
    }
}
