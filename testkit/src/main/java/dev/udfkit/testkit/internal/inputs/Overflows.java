package dev.udfkit.testkit.internal.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.code.probe.Observation;
import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.math.BigInteger;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * Collects arithmetic that wraps around, which is wrong in every plan alike. That is advice, since
 * the result may not fit its type anyway. A product that is then widened would have fitted.
 */
final class Overflows {
    private static final String NAME = "WrapAround";

    private static final int PLACES_NAMED = 3;

    /** Adding so little wraps only at the very end of a type. */
    private static final long SMALL_STEP = 1000;

    /** Nothing that people count comes near it, and any product with it wraps. */
    private static final double BEYOND_ANY_DATA = 0x1p53;

    private static final Comparator<Wrap> SMALLEST_FIRST =
            Comparator.comparing((Wrap wrap) -> !wrap.isWidened)
                    .thenComparing(wrap -> wrap.run.scenario.size())
                    .thenComparing(wrap -> exactly(wrap.seen).abs());

    private final Target target;
    private final Subject subject;
    private final Map<String, Wrap> smallest = new LinkedHashMap<>();

    /** Where the value of each site is widened. Empty for a hash. */
    private final Map<Probe, Optional<Set<Site>>> widenings = new HashMap<>();

    Overflows(Target target) {
        this.target = target;
        this.subject = target.subject();
    }

    void observe(Run run) {
        for (Observation seen : run.trace.observations()) {
            if (seen.site().kind() == Probe.Kind.ARITHMETIC && run.succeeded() && matters(seen)) {
                widenings
                        .computeIfAbsent(seen.site(), this::wideningsOf)
                        .map(sites -> new Wrap(run, seen, passesOneOf(run, sites)))
                        .ifPresent(
                                wrap ->
                                        smallest.merge(
                                                seen.site().place(),
                                                wrap,
                                                BinaryOperator.minBy(SMALLEST_FIRST)));
            }
        }
    }

    void enter(Ledger ledger, Options options) {
        boolean isIgnored = options.get(Options.IGNORED_ADVICE).containsKey(NAME);
        Map<Boolean, List<Wrap>> byFault =
                smallest.values().stream()
                        .collect(partitioningBy(wrap -> wrap.isWidened && !isIgnored));
        List<Wrap> faults = requireNonNull(byFault.get(true));
        if (!faults.isEmpty()) {
            ledger.add(finding(faults));
        }
        requireNonNull(byFault.get(false)).stream()
                .limit(PLACES_NAMED)
                .forEach(wrap -> ledger.advise(NAME, describe(wrap.seen)));
    }

    private Finding finding(List<Wrap> wraps) {
        Wrap wrap = Collections.min(wraps, SMALLEST_FIRST);
        String others =
                wraps.stream()
                        .filter(other -> other != wrap)
                        .map(other -> other.seen.site().place())
                        .collect(joining(", "));
        Scenario scenario = wrap.run.scenario;
        return new Finding(
                        NAME,
                        subject.name()
                                + " gives a wrong result: an int product wraps around before it is widened.")
                .ranked(Grade.WRONG)
                .about(scenario)
                .fact("input", Timelines.describe(target, scenario))
                .fact("result", ValueText.of(wrap.run.answer))
                .fact("also at", others)
                .note(describe(wrap.seen))
                .note(
                        "If your values are bounded, say so with withRange(...). If it is meant to wrap, use ignoring(Advice.WRAP_AROUND, reason).");
    }

    private Optional<Set<Site>> wideningsOf(Probe arithmetic) {
        return arithmetic
                .in(subject.code())
                .map(site -> new WrappedValue(subject.code().flow(), site))
                .filter(value -> !value.isAHash())
                .map(WrappedValue::widenings);
    }

    private boolean passesOneOf(Run run, Set<Site> sites) {
        return !sites.isEmpty()
                && run.trace.outcomes().keySet().stream()
                        .filter(probe -> probe.kind() == Probe.Kind.WIDENING)
                        .anyMatch(
                                probe ->
                                        probe.in(subject.code())
                                                .filter(sites::contains)
                                                .isPresent());
    }

    private boolean matters(Observation seen) {
        Probe site = seen.site();
        if (site.operator() == '%') {
            return false;
        }
        if (Math.max(Math.abs((double) operand(seen, 0)), Math.abs((double) operand(seen, 1)))
                        > BEYOND_ANY_DATA
                && site.operator() == '*') {
            return false;
        }
        // Flink's own SUM of BIGINT wraps too.
        boolean isLongSum = subject.kind().takesGroups() && !site.isNarrow();
        return site.operator() == '*'
                || (!isLongSum
                        && Math.abs((double) operand(seen, 0)) > SMALL_STEP
                        && Math.abs((double) operand(seen, 1)) > SMALL_STEP);
    }

    private static String describe(Observation seen) {
        Probe site = seen.site();
        String exact =
                Map.of('+', "addExact", '-', "subtractExact", '*', "multiplyExact")
                        .get(site.operator());
        return String.format(
                Locale.ROOT,
                "%s computes %d %c %d as %s, which wraps around to %d.\n%s, or fail loudly with Math.%s. %s",
                site.place(),
                operand(seen, 0),
                site.operator(),
                operand(seen, 1),
                site.isNarrow() ? "an int" : "a long",
                site.isNarrow() ? exactly(seen).intValue() : exactly(seen).longValue(),
                site.isNarrow() ? "Compute in long" : "Compute in BigDecimal",
                exact,
                Manual.see("laws.md#wraparound"));
    }

    private static BigInteger exactly(Observation seen) {
        BigInteger left = BigInteger.valueOf(operand(seen, 0));
        BigInteger right = BigInteger.valueOf(operand(seen, 1));
        char operator = seen.site().operator();
        return operator == '*'
                ? left.multiply(right)
                : operator == '+' ? left.add(right) : left.subtract(right);
    }

    private static long operand(Observation seen, int side) {
        return (Long) requireNonNull(seen.operands().get(side));
    }

    private static final class Wrap {
        final Run run;
        final Observation seen;
        final boolean isWidened;

        Wrap(Run run, Observation seen, boolean isWidened) {
            this.run = run;
            this.seen = seen;
            this.isWidened = isWidened;
        }
    }
}
