package dev.udfkit.testkit.internal.cluster;

import java.io.IOException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyedStateBackendParametersImpl;
import org.apache.flink.runtime.state.OperatorStateBackend;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.StateBackendFactory;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.util.DynamicCodeLoadingException;

/** A state backend that lets a job's test set the TTL's clock, and look at the keyed state. */
public final class StateTap implements StateBackendFactory<StateBackend> {
    /** Names the backend that does the work. */
    static final String DELEGATE = "udfkit.state.backend";

    @Override
    public StateBackend createFromConfig(ReadableConfig config, ClassLoader classLoader)
            throws IOException {
        String channelId = config.get(PipelineOptions.NAME);
        Configuration original = Configuration.fromMap(config.toMap());
        original.set(
                StateBackendOptions.STATE_BACKEND,
                original.getString(DELEGATE, StateBackendOptions.STATE_BACKEND.defaultValue()));
        try {
            return new Tapped(
                    channelId,
                    StateBackendLoader.loadStateBackendFromConfig(original, classLoader, null));
        } catch (DynamicCodeLoadingException e) {
            throw new IOException(e);
        }
    }

    private static final class Tapped implements StateBackend {
        private final String channelId;
        private final StateBackend backend;

        Tapped(String channelId, StateBackend backend) {
            this.channelId = channelId;
            this.backend = backend;
        }

        @Override
        public <K> CheckpointableKeyedStateBackend<K> createKeyedStateBackend(
                KeyedStateBackendParameters<K> parameters) throws Exception {
            Channel channel = Channel.of(channelId);
            CheckpointableKeyedStateBackend<K> keyed =
                    backend.createKeyedStateBackend(
                            new KeyedStateBackendParametersImpl<>(parameters)
                                    .setTtlTimeProvider(channel.ttlClock::get));
            // A restored subtask takes the place of the one before it.
            channel.keyedState.put(
                    parameters.getOperatorIdentifier(), new KeyedState<>(keyed, parameters));
            return keyed;
        }

        @Override
        public OperatorStateBackend createOperatorStateBackend(
                OperatorStateBackendParameters parameters) throws Exception {
            return backend.createOperatorStateBackend(parameters);
        }

        @Override
        public boolean useManagedMemory() {
            return backend.useManagedMemory();
        }

        @Override
        public boolean supportsNoClaimRestoreMode() {
            return backend.supportsNoClaimRestoreMode();
        }
    }
}
