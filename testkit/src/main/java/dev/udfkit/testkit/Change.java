package dev.udfkit.testkit;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.scenario.ScriptStep;
import dev.udfkit.testkit.internal.laws.example.Changelog;
import java.util.List;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * An insert, a delete or an update of one row. In a table of {@link Sql}, and for a process table
 * function, it may also be a watermark, a crash or time that elapses. {@link UdfAssertions} makes
 * them.
 */
public final class Change {
    private final ScriptStep step;

    Change(ScriptStep step) {
        this.step = step;
    }

    static Change of(RowKind kind, List<@Nullable Object> values) {
        return new Change(ScriptStep.row(kind, values));
    }

    /** Names the table argument that the row is for, where a process table function has several. */
    public Change into(String table) {
        return new Change(step.into(table));
    }

    static Changelog changelog(List<Change> changes) {
        Changelog changelog = new Changelog();
        changes.forEach(change -> change.step.forEachRow(changelog::add));
        return changelog;
    }

    static List<ScriptStep> steps(List<Change> changes) {
        return changes.stream().map(change -> change.step).collect(toList());
    }

    /** The first half of an update: the row as it was. */
    public static final class Update {
        private final List<@Nullable Object> before;

        Update(List<@Nullable Object> before) {
            this.before = before;
        }

        /** Completes the update with the new value. */
        public Change to(@Nullable Object value) {
            return new Change(ScriptStep.update(before, Values.of(value)));
        }

        /** Completes the update with the new values. */
        public Change to(
                @Nullable Object first,
                @Nullable Object second,
                @Nullable Object @Nullable ... more) {
            return new Change(ScriptStep.update(before, Values.of(first, second, more)));
        }
    }
}
