package dev.udfkit.testkit.internal.core.function;

import dev.udfkit.testkit.internal.core.flink.AccumulatorFormat;
import dev.udfkit.testkit.internal.core.flink.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One overload of an aggregate, a table aggregate or a DataStream aggregate. */
public abstract class Aggregate extends Target {
    final List<AssertionError> rejections = new ArrayList<>();
    private @Nullable AccumulatorFormat format;

    Aggregate(Subject subject, Signature signature, String name) {
        super(subject, signature, name);
    }

    public abstract Aggregator open(Origin origin, LocalContext context);

    /** Empty if Flink finds the method for this overload. */
    public abstract Optional<String> whyNo(String method);

    public abstract String addMethod();

    public abstract String valueMethod();

    /** Why Flink rejects a method that it does not call on inserts. */
    public final List<AssertionError> rejections() {
        return List.copyOf(rejections);
    }

    public final AccumulatorFormat format() {
        if (format == null) {
            format = new AccumulatorFormat(signature().accumulator(), subject().classLoader());
        }
        return format;
    }

    public final boolean isSql() {
        return kind() != FunctionKind.STREAM_AGGREGATE;
    }

    public final boolean isTable() {
        return kind() == FunctionKind.TABLE_AGGREGATE;
    }

    /** Whether Flink calls {@code emitUpdateWithRetract}, which wins over {@code emitValue}. */
    public final boolean emitsUpdates() {
        return isTable() && whyNo("emitUpdateWithRetract").isEmpty();
    }

    /** Whether the result can be read off an accumulator, without following its updates. */
    public final boolean hasValue() {
        return !isTable() || whyNo("emitValue").isEmpty();
    }
}
