package dev.udfkit.testkit.internal.function;

import dev.udfkit.testkit.internal.flink.AccumulatorFormat;
import dev.udfkit.testkit.internal.flink.Signature;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.jspecify.annotations.Nullable;

/** One overload of an aggregate, a table aggregate or a DataStream aggregate. */
public abstract class Aggregate {
    private final Subject<?> subject;
    private final Signature signature;
    private @Nullable AccumulatorFormat format;

    Aggregate(Subject<?> subject, Signature signature) {
        this.subject = subject;
        this.signature = signature;
    }

    public static Aggregate of(Subject<?> subject, Signature signature) {
        return subject instanceof StreamSubject
                ? new StreamAggregate((StreamSubject) subject, signature)
                : new SqlAggregate((SqlSubject) subject, signature);
    }

    public abstract Aggregator open(Origin origin, Metrics metrics);

    public abstract boolean declares(String method);

    public final Subject<?> subject() {
        return subject;
    }

    public final Signature signature() {
        return signature;
    }

    public final AccumulatorFormat format() {
        if (format == null) {
            format = new AccumulatorFormat(signature.accumulator(), subject.classLoader());
        }
        return format;
    }

    public final boolean isSql() {
        return subject instanceof SqlSubject;
    }

    public final boolean isTable() {
        return subject.prototype() instanceof TableAggregateFunction;
    }

    /** Whether Flink calls {@code emitUpdateWithRetract}, which wins over {@code emitValue}. */
    public final boolean emitsUpdates() {
        return isTable() && declares("emitUpdateWithRetract");
    }

    /** Whether the result can be read off an accumulator, without following its updates. */
    public final boolean hasValue() {
        return !isTable() || declares("emitValue");
    }

    public final String valueMethod() {
        return isTable() ? "emitValue" : isSql() ? "getValue" : "getResult";
    }
}
