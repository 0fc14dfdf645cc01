package dev.udfkit.testkit.internal.code.probe;

import dev.udfkit.testkit.internal.code.Site;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Records what probed code does, run by run. An asynchronous function reports from its threads. */
public final class Probes {
    /** A run that passes more probes than this is stopped. */
    public static final long MOST_STEPS = 4_000_000;

    private static final int OBSERVATIONS_OF_A_SITE = 12;

    /** One helper may read every field of a document. */
    private static final int OBSERVATIONS_OF_A_CALL = 32;

    private static final int OBSERVATIONS_OF_A_RUN = 600;

    private final List<Probe> sites = new ArrayList<>();
    private final List<Probe> touched = new ArrayList<>();
    private List<Observation> observations = new ArrayList<>();
    private @Nullable Thread runner;
    private @Nullable Probe last;
    private boolean listening;
    private boolean planning;
    private long steps;

    /**
     * Starts a run.
     *
     * @param listen whether to keep the values that the code works with
     */
    public synchronized void begin(boolean listen) {
        for (Probe site : touched) {
            site.outcomes = 0;
            site.observations = 0;
            site.pending = null;
        }
        touched.clear();
        observations = new ArrayList<>();
        runner = Thread.currentThread();
        last = null;
        listening = listen;
        steps = 0;
    }

    public synchronized ProbeTrace end() {
        Map<Probe, Long> outcomes = new LinkedHashMap<>();
        touched.forEach(site -> outcomes.put(site, site.outcomes));
        ProbeTrace trace = new ProbeTrace(outcomes, observations, steps, last);
        begin(false);
        runner = null;
        return trace;
    }

    /** What only the planning of a query runs does not count as run. */
    public synchronized void setPlanning(boolean now) {
        planning = now;
    }

    synchronized Probe add(Probe.Kind kind, ProbedMethod method, Site at) {
        Probe site = new Probe(sites.size(), kind, method, at);
        sites.add(site);
        return site;
    }

    public synchronized void passed(int id) {
        Probe site = sites.get(id);
        site.everPassed |= !planning;
        note(site, 0);
    }

    public synchronized void wholeNumbers(long left, long right, int id) {
        Probe site = sites.get(id);
        if (site.kind == Probe.Kind.ARITHMETIC) {
            boolean wrong = goesWrong(site, left, right);
            note(site, 0);
            if (site.operator() == '%'
                    ? (wrong && site.observations++ == 0) || hasRoom(site)
                    : wrong && site.observations++ == 0) {
                observations.add(new Observation(site, left, right));
            }
            return;
        }
        note(
                site,
                site.kind == Probe.Kind.SWITCH
                        ? caseOf(site, (int) left)
                        : left < right ? 0 : left == right ? 1 : 2);
        if (site.kind != Probe.Kind.JUMP && hasRoom(site)) {
            observations.add(new Observation(site, left, right));
        }
    }

    public synchronized void fractions(double left, double right, int id) {
        Probe site = sites.get(id);
        note(site, left < right ? 0 : left == right ? 1 : 2);
        if (hasRoom(site)) {
            observations.add(new Observation(site, left, right));
        }
    }

    @SuppressWarnings("ReferenceEquality") // The probed code compares references.
    public synchronized void references(@Nullable Object left, @Nullable Object right, int id) {
        // Boxes that are equal but not the same are a way of their own.
        boolean equalBoxes =
                left instanceof Number
                        && ClassUtils.isPrimitiveWrapper(left.getClass())
                        && left.equals(right);
        note(sites.get(id), left == right ? 0 : equalBoxes ? 1 : 2);
    }

    public synchronized void calling(
            @Nullable Object first, @Nullable Object second, @Nullable Object third, int id) {
        Probe site = sites.get(id);
        site.everCalled = true;
        note(site, 3);
        site.pending = hasRoom(site) ? new Observation(site, first, second, third) : null;
        if (site.pending != null) {
            observations.add(site.pending);
        }
    }

    public synchronized void returned(@Nullable Object result, int id) {
        Probe site = sites.get(id);
        site.everPassed |= !planning;
        note(site, result == null || Boolean.FALSE.equals(result) ? 1 : 0);
        if (site.pending != null) {
            site.pending.result = result;
            site.pending = null;
        }
    }

    private void note(Probe site, int outcome) {
        if (site.outcomes == 0) {
            touched.add(site);
        }
        site.outcomes |= 1L << outcome;
        last = site;
        // Not at every step, so that a handler which covers itself can get past its own probe.
        if (++steps > MOST_STEPS && steps % 64 == 0 && Thread.currentThread().equals(runner)) {
            throw new TooLong();
        }
    }

    private boolean hasRoom(Probe site) {
        return listening
                && observations.size() < OBSERVATIONS_OF_A_RUN
                && site.observations++
                        < (site.kind == Probe.Kind.LIBRARY_CALL
                                ? OBSERVATIONS_OF_A_CALL
                                : OBSERVATIONS_OF_A_SITE);
    }

    private static int caseOf(Probe site, int key) {
        return (site.keys().indexOf(key) + 1) % Long.SIZE;
    }

    /** Whether it wraps around, or takes a remainder by zero. */
    private static boolean goesWrong(Probe site, long left, long right) {
        long result;
        boolean overflows;
        switch (site.operator()) {
            case '+':
                result = left + right;
                overflows = ((left ^ result) & (right ^ result)) < 0;
                break;
            case '-':
                result = left - right;
                overflows = ((left ^ right) & (left ^ result)) < 0;
                break;
            case '*':
                result = left * right;
                overflows = Math.multiplyHigh(left, right) != result >> 63;
                break;
            default:
                return right == 0;
        }
        return overflows || (site.isNarrow() && result != (int) result);
    }

    /** An error, so that the function's handlers for exceptions let it through. */
    private static final class TooLong extends Error {
        private static final long serialVersionUID = 1;

        TooLong() {
            super("The run is too long.", null, false, false);
        }
    }
}
