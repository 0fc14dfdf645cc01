package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.internal.cost.CostAdvice;
import dev.udfkit.testkit.internal.cost.Costs;
import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.machine.DefaultsAdvice;
import dev.udfkit.testkit.internal.memory.AggregateSession;
import dev.udfkit.testkit.internal.memory.Session;
import dev.udfkit.testkit.internal.run.Ledger;
import dev.udfkit.testkit.internal.watch.FunctionCode;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The advice on what a function that obeys its laws will cost, or take from its machine. */
public final class ProductionAdvice {
    private final Options options;
    private final Ledger ledger;

    private ProductionAdvice(Options options, Ledger ledger) {
        this.options = options;
        this.ledger = ledger;
    }

    public static void give(Session<?> session, Ledger ledger, Consumer<Costs> counted) {
        ProductionAdvice advice = new ProductionAdvice(session.options(), ledger);
        advice.give(
                "DefaultLocale",
                () -> DefaultsAdvice.onLocale(FunctionCode.of(session.target())).stream());
        advice.give(
                "DefaultCharset",
                () -> DefaultsAdvice.onCharset(FunctionCode.of(session.target())).stream());
        if (session instanceof AggregateSession) {
            AggregateSession groups = (AggregateSession) session;
            advice.give("GrowingCost", () -> CostAdvice.onGrowth(groups, counted).stream());
            advice.give("Kryo", () -> CostAdvice.onKryo(groups).stream());
            advice.give("Cancellation", () -> CancellationAdvice.of(groups).stream());
        }
    }

    /** Advice that the test ignores is not worked out, since that can take seconds. */
    private void give(String name, Supplier<Stream<String>> texts) {
        String reason = options.get(Options.IGNORED_ADVICE).get(name);
        if (reason == null) {
            texts.get().forEach(text -> ledger.advise(name, text));
        } else {
            ledger.note("ignored " + name + ": " + reason);
        }
    }
}
