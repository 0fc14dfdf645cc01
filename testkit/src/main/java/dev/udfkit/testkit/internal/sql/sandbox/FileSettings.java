package dev.udfkit.testkit.internal.sql.sandbox;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;

/** The settings of a file that are in force at one of its statements, and that a test applies. */
public final class FileSettings {
    public static final FileSettings NONE = new FileSettings(Map.of());

    private static final List<String> APPLIED =
            List.of(
                    "table.exec.",
                    "table.optimizer.",
                    "table.plan.",
                    "table.generated-code.",
                    "table.legacy-",
                    "table.local-time-zone",
                    "table.column-expansion-strategy",
                    "table.dynamic-table-options.enabled",
                    "table.sql-dialect",
                    "execution.runtime-mode",
                    "parallelism.default",
                    "pipeline.global-job-parameters",
                    "pipeline.object-reuse",
                    "pipeline.generic-types",
                    "pipeline.operator-chaining");

    /** The first lets the clock decide. The second ties state to one compiled plan. */
    private static final List<String> EXCEPT =
            List.of("table.exec.source.idle-timeout", "table.exec.uid.");

    private static final Set<String> BACKEND_KEYS = Set.of("state.backend", "state.backend.type");
    private static final Set<String> LOCAL_BACKENDS = Set.of("hashmap", "rocksdb");
    private static final Set<String> PARALLELISM_KEYS =
            Set.of("parallelism.default", "table.exec.resource.default-parallelism");
    private static final String PLANNER = "table.";
    private static final int MOST_SUBTASKS = 4;

    private final Map<String, String> options;

    private FileSettings(Map<String, String> options) {
        this.options = Map.copyOf(options);
    }

    public Map<String, String> options() {
        return options;
    }

    public FileSettings with(String key, String value) {
        Map<String, String> changed = new HashMap<>(options);
        if (PARALLELISM_KEYS.contains(key)) {
            int subtasks =
                    Configuration.fromMap(Map.of(key, value))
                            .get(ConfigOptions.key(key).intType().defaultValue(1));
            changed.put(key, String.valueOf(Math.min(subtasks, MOST_SUBTASKS)));
        } else if (BACKEND_KEYS.contains(key)
                ? LOCAL_BACKENDS.contains(value.toLowerCase(Locale.ROOT))
                : APPLIED.stream().anyMatch(key::startsWith)
                        && EXCEPT.stream().noneMatch(key::startsWith)) {
            changed.put(key, value);
        }
        return new FileSettings(changed);
    }

    /** These settings, but for the planner's, which are those that a plan was compiled with. */
    public FileSettings withPlannerOf(FileSettings compiled) {
        Map<String, String> changed = new HashMap<>(options);
        changed.keySet().removeIf(key -> key.startsWith(PLANNER));
        compiled.options.forEach(
                (key, value) -> {
                    if (key.startsWith(PLANNER)) {
                        changed.put(key, value);
                    }
                });
        return new FileSettings(changed);
    }

    public FileSettings without(String key) {
        Map<String, String> changed = new HashMap<>(options);
        changed.remove(key);
        return new FileSettings(changed);
    }
}
