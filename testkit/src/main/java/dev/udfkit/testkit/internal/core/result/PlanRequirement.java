package dev.udfkit.testkit.internal.core.result;

import java.io.Serializable;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one plan asks of one overload, as far as that is known without running a job. */
public final class PlanRequirement implements Serializable {
    /** No plan, but a GROUP BY whose data views have a TTL. */
    public static final String STATE_TTL = "STATE_TTL";

    private final String plan;
    private final @Nullable String whyNot;
    private final Set<String> needlessLaws;

    public PlanRequirement(String plan, Optional<String> whyNot, Set<String> needlessLaws) {
        this.plan = plan;
        this.whyNot = whyNot.orElse(null);
        this.needlessLaws = Set.copyOf(needlessLaws);
    }

    public String plan() {
        return plan;
    }

    /** Why the overload cannot serve the plan at all. */
    public Optional<String> whyNot() {
        return Optional.ofNullable(whyNot);
    }

    /** Whether a function that breaks the law may go wrong in this plan. */
    public boolean reliesOn(String law) {
        return !needlessLaws.contains(law);
    }
}
