package dev.udfkit.testkit.internal.core.result;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.text.Mismatch;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one scenario has shown. */
public final class Verdict {
    public static final Verdict PASSED = new Verdict(Outcome.PASSED, "", null, null, null);

    /** The kinds of verdict. */
    public enum Outcome {
        PASSED,
        /** There was nothing to compare, or the fault is one that is known already. */
        UNDECIDED,
        /** The function has turned the rows down on purpose. */
        REFUSED,
        WRONG,
        /** It threw, hung, or gave Flink what Flink cannot take. */
        CRASHED
    }

    private final Outcome outcome;
    private final String reason;
    private final @Nullable Mismatch mismatch;
    private final @Nullable FunctionFailure failure;
    private final @Nullable Finding finding;

    private Verdict(
            Outcome outcome,
            String reason,
            @Nullable Mismatch mismatch,
            @Nullable FunctionFailure failure,
            @Nullable Finding finding) {
        this.outcome = outcome;
        this.reason = reason;
        this.mismatch = mismatch;
        this.failure = failure;
        this.finding = finding;
    }

    public static Verdict undecided(String reason) {
        return new Verdict(Outcome.UNDECIDED, reason, null, null, null);
    }

    public static Verdict wrong(Mismatch mismatch) {
        return new Verdict(Outcome.WRONG, "", mismatch, null, null);
    }

    public static Verdict wrong(@Nullable Object expected, String why, @Nullable Object actual) {
        return wrong(new Mismatch(expected, why, actual));
    }

    public static Verdict crashed(FunctionFailure failure) {
        return new Verdict(Outcome.CRASHED, "", null, failure, null);
    }

    public static Verdict refused(FunctionFailure failure) {
        return new Verdict(
                Outcome.REFUSED, "it refuses every scenario on purpose", null, failure, null);
    }

    /** A failure that a trial has put into words. */
    public static Verdict of(Finding finding) {
        return new Verdict(
                finding.failure().isPresent() ? Outcome.CRASHED : Outcome.WRONG,
                "",
                null,
                null,
                finding);
    }

    public Outcome outcome() {
        return outcome;
    }

    public boolean passes() {
        return outcome == Outcome.PASSED;
    }

    public boolean fails() {
        return outcome == Outcome.WRONG || outcome == Outcome.CRASHED;
    }

    /** Why a scenario neither passes nor fails. */
    public String reason() {
        return reason;
    }

    public Optional<Mismatch> mismatch() {
        return Optional.ofNullable(mismatch);
    }

    public Optional<FunctionFailure> failure() {
        return Optional.ofNullable(failure);
    }

    public Optional<Finding> finding() {
        return Optional.ofNullable(finding);
    }

    /** Goes on to the next check only after a pass. */
    public Verdict and(Supplier<Verdict> next) {
        return passes() ? next.get() : this;
    }
}
