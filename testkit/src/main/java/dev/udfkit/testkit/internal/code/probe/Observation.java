package dev.udfkit.testkit.internal.code.probe;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that the code has worked with at one site. */
public final class Observation {
    private final Probe site;
    private final List<@Nullable Object> operands;
    @Nullable Object result;

    Observation(Probe site, @Nullable Object... operands) {
        this.site = site;
        this.operands = Arrays.asList(operands);
    }

    public Probe site() {
        return site;
    }

    /**
     * Two numbers as {@code Long} or {@code Double}, or the first three operands of a call, which
     * start with its receiver if it has one.
     */
    public List<@Nullable Object> operands() {
        return operands;
    }

    /** What a call has returned, if that is an object or a boolean. */
    public @Nullable Object result() {
        return result;
    }
}
