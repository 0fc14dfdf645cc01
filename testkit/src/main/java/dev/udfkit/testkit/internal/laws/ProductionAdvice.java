package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Costs;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.laws.cost.CostAdvice;
import dev.udfkit.testkit.internal.laws.environment.DefaultsAdvice;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The advice on what a function will cost, take from its machine, or meet in Flink. */
public final class ProductionAdvice {
    private final Options options;
    private final Ledger ledger;

    private ProductionAdvice(Options options, Ledger ledger) {
        this.options = options;
        this.ledger = ledger;
    }

    public static void give(Session<?> session, Ledger ledger, Consumer<Costs> counted) {
        ProductionAdvice advice = new ProductionAdvice(session.options(), ledger);
        advice.give("DefaultLocale", () -> DefaultsAdvice.onLocale(session.code()).stream());
        advice.give("DefaultCharset", () -> DefaultsAdvice.onCharset(session.code()).stream());
        advice.give("FlinkFault", () -> FlinkFaults.of(session));
        session.asAggregate()
                .ifPresent(
                        groups -> {
                            advice.give(
                                    "GrowingCost",
                                    () -> CostAdvice.onGrowth(groups, counted).stream());
                            advice.give("Kryo", () -> CostAdvice.onKryo(groups).stream());
                            advice.give("ViewExpiry", () -> ExpiryAdvice.of(groups).stream());
                            // A wrong retraction would be taken for it.
                            if (!ledger.isBroken(Retraction.class.getSimpleName())) {
                                advice.give(
                                        "Cancellation",
                                        () -> CancellationAdvice.of(groups).stream());
                            }
                        });
    }

    /** It can take seconds, so it is not worked out if it is ignored, or for a second overload. */
    private void give(String name, Supplier<Stream<String>> texts) {
        give(options, ledger, name, texts);
    }

    static void give(Options options, Ledger ledger, String name, Supplier<Stream<String>> texts) {
        String reason = options.get(Options.IGNORED_ADVICE).get(name);
        if (reason != null) {
            ledger.note("ignored " + name + ": " + reason);
        } else if (!ledger.advice().containsKey(name)) {
            texts.get().forEach(text -> ledger.advise(name, text));
        }
    }
}
