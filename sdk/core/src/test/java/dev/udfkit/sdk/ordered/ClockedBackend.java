package dev.udfkit.sdk.ordered;

import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateChangelogOptions;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.StateBackend.KeyedStateBackendParameters;
import org.apache.flink.runtime.state.StateBackendFactory;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.runtime.state.ttl.TtlTimeProvider;
import org.apache.flink.util.DynamicCodeLoadingException;

/** One of Flink's state backends, whose TTL goes by a clock that the test sets. */
public final class ClockedBackend implements StateBackendFactory<StateBackend> {
    static final AtomicLong MILLIS = new AtomicLong();

    private static final ConfigOption<String> BACKEND =
            ConfigOptions.key("clocked-backend").stringType().noDefaultValue();
    private static final ConfigOption<Boolean> CHANGELOG =
            ConfigOptions.key("clocked-changelog").booleanType().defaultValue(false);

    /** Flink would put its changelog outside this backend, where the clock does not reach. */
    static Map<String, String> options(String backend, boolean changelog) {
        return Map.of(
                "state.backend.type",
                ClockedBackend.class.getName(),
                BACKEND.key(),
                backend,
                CHANGELOG.key(),
                "" + changelog);
    }

    @Override
    public StateBackend createFromConfig(ReadableConfig options, ClassLoader loader)
            throws IOException {
        Configuration real = Configuration.fromMap(options.toMap());
        real.setString("state.backend.type", options.get(BACKEND));
        real.set(StateChangelogOptions.ENABLE_STATE_CHANGE_LOG, options.get(CHANGELOG));
        try {
            return clocked(
                    StateBackend.class,
                    StateBackendLoader.fromApplicationOrConfigOrDefault(
                            null, real, real, loader, null));
        } catch (DynamicCodeLoadingException e) {
            throw new IOException(e);
        }
    }

    private static <T> T clocked(Class<T> type, T target) {
        return type.cast(
                Proxy.newProxyInstance(
                        ClockedBackend.class.getClassLoader(),
                        new Class<?>[] {type},
                        new Clocking(target)));
    }

    private record Clocking(Object target) implements InvocationHandler, Serializable {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
            if (method.getName().equals("getTtlTimeProvider")) {
                return (TtlTimeProvider) MILLIS::get;
            }
            if (method.getName().equals("createKeyedStateBackend")) {
                return method.invoke(
                        target,
                        clocked(
                                KeyedStateBackendParameters.class,
                                (KeyedStateBackendParameters<?>) arguments[0]));
            }
            return method.invoke(target, arguments);
        }
    }
}
