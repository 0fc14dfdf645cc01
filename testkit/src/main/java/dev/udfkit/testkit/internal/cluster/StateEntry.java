package dev.udfkit.testkit.internal.cluster;

import java.util.OptionalLong;

/** A state that holds something for a key, or a timer that has not fired. */
public final class StateEntry {
    public final Dataflow.Operator operator;
    public final Object key;

    /** The state's name. Empty for a timer. */
    public final String state;

    public final OptionalLong timer;

    private StateEntry(Dataflow.Operator operator, Object key, String state, OptionalLong timer) {
        this.operator = operator;
        this.key = key;
        this.state = state;
        this.timer = timer;
    }

    static StateEntry value(Dataflow.Operator operator, Object key, String state) {
        return new StateEntry(operator, key, state, OptionalLong.empty());
    }

    static StateEntry timer(Dataflow.Operator operator, Object key, long millis) {
        return new StateEntry(operator, key, "", OptionalLong.of(millis));
    }
}
