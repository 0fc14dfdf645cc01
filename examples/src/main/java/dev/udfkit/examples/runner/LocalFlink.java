package dev.udfkit.examples.runner;

import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A Flink inside this JVM, which starts and stops with each job. */
public final class LocalFlink {
    /** Left alone, Flink listens on every network interface. */
    private static final List<String> ADDRESSES =
            List.of(
                    "rest.address",
                    "rest.bind-address",
                    "jobmanager.bind-host",
                    "taskmanager.host",
                    "taskmanager.bind-host");

    private LocalFlink() {}

    /**
     * An environment on loopback, with one task for each operator so that rows keep their order.
     */
    public static StreamExecutionEnvironment environment() {
        return StreamExecutionEnvironment.createLocalEnvironment(settings());
    }

    static Configuration settings() {
        Configuration settings = new Configuration();
        ADDRESSES.forEach(address -> settings.setString(address, "127.0.0.1"));
        settings.setString("parallelism.default", "1");
        return settings;
    }
}
