package dev.udfkit.testkit.internal.check;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.flink.SqlTypes;
import dev.udfkit.testkit.internal.core.function.Abilities;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.scenario.FoundInputs;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.util.TemporaryClassLoaderContext;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * One overload of one of the two versions that are compared. Each has a class loader of its own,
 * which Flink's converters find through the thread.
 */
final class Version implements AutoCloseable {
    final Overload overload;
    final Options options;
    final Session<?> session;

    Version(Target target, Options options) {
        this.options = options;
        this.overload =
                in(
                        target.subject().classLoader(),
                        () -> new Overload(target, options, new FoundInputs()));
        this.session = call(() -> overload.newSession(options));
    }

    @CanIgnoreReturnValue
    static <T extends @Nullable Object> T in(ClassLoader loader, Supplier<T> work) {
        TemporaryClassLoaderContext context = TemporaryClassLoaderContext.of(loader);
        try (context) {
            return work.get();
        }
    }

    @CanIgnoreReturnValue
    <T extends @Nullable Object> T call(Supplier<T> work) {
        return in(overload.target().subject().classLoader(), work);
    }

    Optional<FunctionFailure> failureToOpen() {
        try {
            call(session::shared);
            return Optional.empty();
        } catch (FunctionFailure failure) {
            return Optional.of(failure);
        }
    }

    Signature signature() {
        return session.signature();
    }

    Optional<Abilities> abilities() {
        return call(() -> session.asAggregate().map(AggregateSession::abilities));
    }

    /**
     * A row of the other version as one of this. Empty if it does not fit, or if this version would
     * be too costly on it.
     */
    Optional<Struct> take(Struct row, Version other) {
        List<ConvertedType> types = signature().arguments();
        List<@Nullable Object> values = new ArrayList<>();
        try {
            // An optional argument that is new is left out.
            for (Object value :
                    Signature.padded(row.fields(), types.size()).subList(0, types.size())) {
                ConvertedType type = types.get(values.size());
                boolean isAlike =
                        value == null
                                || type.toString()
                                        .equals(
                                                other.signature()
                                                        .arguments()
                                                        .get(values.size())
                                                        .toString());
                values.add(isAlike ? value : SqlTypes.cast(value, type.logicalType()));
                if (value == null && !type.logicalType().isNullable()) {
                    return Optional.empty();
                }
            }
        } catch (Misfit narrower) {
            return Optional.empty();
        }
        return Optional.of(new Struct(values))
                .filter(taken -> overload.foundInputs().bounded(taken).equals(taken));
    }

    @Override
    public void close() {
        call(
                () -> {
                    session.renew();
                    return session;
                });
    }
}
