package dev.udfkit.testkit.internal.core.scenario;

import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** One step of a table's script as a test wrote it, before any type is known. */
public final class ScriptStep {
    public final Type type;
    public final List<RowKind> kinds;
    public final List<List<@Nullable Object>> rows;

    /** A watermark's time, or the time that elapses. */
    public final Object time;

    /**
     * The table argument of a process table function that it is for. Empty if the test names none.
     */
    public final String table;

    private ScriptStep(
            Type type, List<RowKind> kinds, List<List<@Nullable Object>> rows, Object time) {
        this(type, kinds, rows, time, "");
    }

    private ScriptStep(
            Type type,
            List<RowKind> kinds,
            List<List<@Nullable Object>> rows,
            Object time,
            String table) {
        this.table = table;
        this.type = type;
        this.kinds = kinds;
        this.rows = rows;
        this.time = time;
    }

    public static ScriptStep row(RowKind kind, List<@Nullable Object> values) {
        return new ScriptStep(Type.ROWS, List.of(kind), List.of(values), Duration.ZERO);
    }

    public static ScriptStep update(List<@Nullable Object> before, List<@Nullable Object> after) {
        return new ScriptStep(
                Type.ROWS,
                List.of(RowKind.UPDATE_BEFORE, RowKind.UPDATE_AFTER),
                List.of(before, after),
                Duration.ZERO);
    }

    public static ScriptStep watermark(Object time) {
        return new ScriptStep(Type.WATERMARK, List.of(), List.of(), time);
    }

    public static ScriptStep crash() {
        return new ScriptStep(Type.CRASH, List.of(), List.of(), Duration.ZERO);
    }

    public static ScriptStep elapse(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("Time cannot run backwards, as " + time + " would.");
        }
        return new ScriptStep(Type.ELAPSE, List.of(), List.of(), time);
    }

    public ScriptStep into(String tableArgument) {
        if (type != Type.ROWS) {
            throw new IllegalArgumentException(
                    type.noun + " is for all tables, so drop into(...).");
        }
        return new ScriptStep(type, kinds, rows, time, tableArgument);
    }

    /** Refuses a step that is no change to a row. */
    public void forEachRow(BiConsumer<RowKind, List<@Nullable Object>> action) {
        if (type != Type.ROWS) {
            throw new IllegalArgumentException(
                    type.noun
                            + " belongs only among the changes of Sql.table(...), or of a process table function.");
        }
        for (int i = 0; i < rows.size(); i++) {
            action.accept(kinds.get(i), rows.get(i));
        }
    }

    /** The kinds of step. */
    public enum Type {
        ROWS("A row"),
        WATERMARK("A watermark"),
        CRASH("A crash"),
        ELAPSE("Elapsed time");

        final String noun;

        Type(String noun) {
            this.noun = noun;
        }
    }
}
