package dev.udfkit.sdk.deploy;

import java.nio.file.Path;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/** SQL sessions that plan queries and run none. */
final class Sessions {
    private Sessions() {}

    static TableEnvironment with(Path... jars) {
        TableEnvironment session = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        for (Path jar : jars) {
            session.executeSql("ADD JAR '" + jar + "'");
        }
        return session;
    }
}
