package dev.udfkit.testkit.internal.core.search;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.scenario.FoundInputs;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** One overload with the generator of its scenarios. */
public final class Overload {
    private final Target target;
    private final ScenarioGenerator generator;
    private final FoundInputs foundInputs;

    /** Throws {@link Misfit} if the test's own values do not fit. */
    public Overload(Target target, Options options, FoundInputs foundInputs) {
        this.target = target;
        this.foundInputs = foundInputs;
        requireHarmless(target, options);
        this.generator = new ScenarioGenerator(target, options, foundInputs);
        // What a test's generator gives can be checked only by drawing from it.
        samples();
    }

    /** Generated text includes "", ".." and "/", which must reach no file and no command. */
    private static void requireHarmless(Target target, Options options) {
        Optional<String> harm = target.subject().code().effects().harm();
        List<String> settings =
                IntStream.range(0, target.signature().arguments().size())
                        .filter(position -> !options.supplies(position))
                        .mapToObj(
                                position ->
                                        "  .withValues("
                                                + JavaSource.of(target.signature().label(position))
                                                + ", first, second)")
                        .collect(toList());
        if (harm.isPresent() && !settings.isEmpty() && !options.get(Options.MAY_DO_HARM)) {
            throw new Inconclusive(
                    String.format(
                            "%s was not run, because it can change files or start a process: it calls %s.\n\n"
                                    + "Generated values could name any file. Choose the values of each argument:\n\n%s\n\n%s",
                            target.name(),
                            harm.get(),
                            String.join("\n", settings),
                            Manual.see("laws.md#files-and-processes")));
        }
    }

    /** Leaves out the overloads that the test's own values do not fit, and tells {@code notes}. */
    public static List<Overload> all(
            Subject subject, Options options, Consumer<String> notes, Predicate<Target> wanted) {
        List<Target> targets = subject.overloads();
        int widest =
                targets.stream()
                        .mapToInt(target -> target.signature().arguments().size())
                        .max()
                        .orElse(0);
        Set<Integer> positions = new TreeSet<>(options.get(Options.INPUTS).keySet());
        positions.addAll(options.get(Options.NEVER_NULL).keySet());
        for (int position : positions) {
            if (position < 0 || position >= widest) {
                throw new IllegalArgumentException(
                        String.format(
                                Locale.ROOT,
                                "%s has no argument %d. It takes %d, counted from 0.",
                                subject.name(),
                                position,
                                widest));
            } else if (options.supplies(position)
                    && options.get(Options.NEVER_NULL).containsKey(position)) {
                throw new IllegalArgumentException(
                        "The test supplies argument "
                                + position
                                + " itself, so drop withoutNulls("
                                + position
                                + ").");
            }
        }
        List<Overload> overloads = new ArrayList<>();
        List<String> misfits = new ArrayList<>();
        for (Target target : targets) {
            try {
                if (wanted.test(target)) {
                    overloads.add(new Overload(target, options, new FoundInputs()));
                }
            } catch (Misfit e) {
                misfits.add(subject.name() + target.signature() + ": " + e.getMessage());
            }
        }
        if (overloads.isEmpty() && !misfits.isEmpty()) {
            throw new IllegalArgumentException(
                    "The supplied values do not fit " + String.join("; ", misfits));
        }
        misfits.forEach(misfit -> notes.accept("skipped " + misfit));
        return overloads;
    }

    public Target target() {
        return target;
    }

    public ScenarioGenerator generator() {
        return generator;
    }

    public FoundInputs foundInputs() {
        return foundInputs;
    }

    /** A few rows that it is likely to take, as far as the search has found by now. */
    @CanIgnoreReturnValue
    public List<Struct> samples() {
        return generator.sampleRows();
    }

    public Session<?> newSession(Options options) {
        return Session.of(target, options, samples());
    }
}
