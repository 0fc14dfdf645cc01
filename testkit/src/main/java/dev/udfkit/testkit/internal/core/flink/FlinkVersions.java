package dev.udfkit.testkit.internal.core.flink;

import dev.udfkit.testkit.internal.core.text.Manual;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.runtime.util.EnvironmentInformation;

/** Finds Flink jars of different versions on the class path, before they fail obscurely. */
public final class FlinkVersions {
    private static final List<String> ARTIFACTS =
            List.of(
                    "flink-core",
                    "flink-table-common",
                    "flink-table-api-java",
                    "flink-table-api-java-bridge",
                    "flink-table-runtime",
                    "flink-table-planner-loader",
                    "flink-streaming-java",
                    "flink-runtime",
                    "flink-clients",
                    "flink-test-utils");
    private static final Pattern JAR =
            Pattern.compile("(flink-[a-z-]+)-(\\d+\\.\\d+)\\.\\d+\\.jar$");

    private static final Optional<String> CONFLICT =
            conflictIn(System.getProperty("java.class.path", ""));

    private static final Pattern WITH_KNOWN_FAULTS = Pattern.compile("(1\\.20|2\\.[0-3])\\b");

    private FlinkVersions() {}

    public static void requireOneVersion() {
        if (CONFLICT.isPresent()) {
            throw new IllegalStateException(CONFLICT.get());
        }
    }

    /** Whether this Flink is one in which the faults that the kit tells of have been seen. */
    public static boolean hasKnownFaults() {
        return WITH_KNOWN_FAULTS.matcher(EnvironmentInformation.getVersion()).lookingAt();
    }

    /** Patch releases of one line work together, so only the lines are compared. */
    static Optional<String> conflictIn(String classPath) {
        Map<String, List<String>> artifactsByLine = new TreeMap<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            Matcher jar = JAR.matcher(entry);
            if (jar.find() && ARTIFACTS.contains(jar.group(1))) {
                artifactsByLine
                        .computeIfAbsent(jar.group(2), line -> new ArrayList<>())
                        .add(jar.group(1));
            }
        }
        if (artifactsByLine.size() <= 1) {
            return Optional.empty();
        }
        StringBuilder message = new StringBuilder("The test class path mixes Flink versions:\n");
        artifactsByLine.forEach(
                (line, artifacts) ->
                        message.append("  ")
                                .append(line)
                                .append(": ")
                                .append(String.join(", ", artifacts))
                                .append('\n'));
        return Optional.of(
                message.append(
                                "Add org.apache.flink:flink-table-test-utils, in your Flink version, to <dependencyManagement>. It decides which Flink the testkit runs.\n")
                        .append(Manual.see("projects.md#add-the-testkit"))
                        .toString());
    }
}
