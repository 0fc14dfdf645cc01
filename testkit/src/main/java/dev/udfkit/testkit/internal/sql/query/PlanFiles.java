package dev.udfkit.testkit.internal.sql.query;

import dev.udfkit.testkit.internal.sql.sandbox.FileSettings;
import dev.udfkit.testkit.internal.sql.sandbox.Sandbox;
import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.api.ValidationException;

/** The plans that a script has compiled, by the paths of the files that would hold them. */
final class PlanFiles {
    private final Map<String, Compiled> plans = new HashMap<>();

    Optional<Compiled> at(String path) {
        return Optional.ofNullable(plans.get(path));
    }

    /** Throws if Flink cannot compile the statement, or would not replace the file. */
    void compile(
            String path,
            SqlStatement statement,
            Sandbox session,
            FileSettings settings,
            boolean mayReplace) {
        if (plans.containsKey(path) && !mayReplace) {
            throw new ValidationException(
                    "Cannot overwrite the plan file '"
                            + path
                            + "'. Name another, or set 'table.plan.force-recompile' to true.");
        }
        plans.put(
                path,
                new Compiled(statement, settings, session.plan(List.of(statement)).compile()));
    }

    /** One plan, and what it was made from. */
    static final class Compiled {
        final SqlStatement statement;
        final FileSettings settings;
        final String json;

        private Compiled(SqlStatement statement, FileSettings settings, String json) {
            this.statement = statement;
            this.settings = settings;
            this.json = json;
        }
    }
}
