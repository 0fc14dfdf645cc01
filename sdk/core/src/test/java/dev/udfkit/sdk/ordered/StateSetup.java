package dev.udfkit.sdk.ordered;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A state backend, and what Flink wraps around its state. */
record StateSetup(String backend, Wrapper wrapper) {
    static final boolean FLINK_2 = !System.getProperty("flink.version").startsWith("1.");

    enum Wrapper {
        NONE,
        CHANGELOG,
        LATENCY_TRACKING,
        SIZE_TRACKING
    }

    /** Every set-up that this Flink has. */
    static Stream<StateSetup> all() {
        return Stream.of("hashmap", "rocksdb", "forst")
                .flatMap(
                        backend ->
                                Stream.of(Wrapper.values())
                                        .map(wrapper -> new StateSetup(backend, wrapper)))
                .filter(StateSetup::exists);
    }

    Map<String, String> options() {
        Map<String, String> options =
                new HashMap<>(ClockedBackend.options(backend, wrapper == Wrapper.CHANGELOG));
        options.put(
                "state.latency-track.keyed-state-enabled",
                "" + (wrapper == Wrapper.LATENCY_TRACKING));
        options.put(
                "state.size-track.keyed-state-enabled", "" + (wrapper == Wrapper.SIZE_TRACKING));
        return options;
    }

    /** Flink 1.20 and ForSt fail such a restore for any aggregate, Flink's own too. */
    boolean canSwitchTtl() {
        return FLINK_2 && !backend.equals("forst");
    }

    private boolean exists() {
        return FLINK_2 || !(backend.equals("forst") || wrapper == Wrapper.SIZE_TRACKING);
    }
}
