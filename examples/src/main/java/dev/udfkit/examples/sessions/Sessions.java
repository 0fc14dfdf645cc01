package dev.udfkit.examples.sessions;

import static org.apache.flink.table.annotation.ArgumentTrait.REQUIRE_ON_TIME;
import static org.apache.flink.table.annotation.ArgumentTrait.SET_SEMANTIC_TABLE;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.StateHint;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;

/** Emits a key's session once it has been quiet for a minute. A late click is dropped. */
@DataTypeHint("ROW<started TIMESTAMP(3), clicks BIGINT>")
public class Sessions extends ProcessTableFunction<Row> {
    private static final long QUIET_MILLIS = 60_000;

    /** Clicks with less than a minute between them. */
    public static class Session {
        public long first;
        public long last;
        public long clicks;
    }

    /** There can be several, since the next may begin before the watermark closes the last. */
    public static class Open {
        public List<Session> sessions = new ArrayList<>();
    }

    public void eval(
            Context context,
            @StateHint Open open,
            @ArgumentHint({SET_SEMANTIC_TABLE, REQUIRE_ON_TIME}) Row click) {
        TimeContext<Long> time = context.timeContext(Long.class);
        long now = time.time();
        Long watermark = time.currentWatermark();
        if (watermark != null && now < watermark) {
            releaseIfEmpty(context, open);
            return;
        }
        Session joined = new Session();
        joined.first = now;
        joined.last = now;
        joined.clicks = 1;
        for (Session other : List.copyOf(open.sessions)) {
            if (other.first - QUIET_MILLIS < now && now < end(other)) {
                open.sessions.remove(other);
                time.clearTimer(end(other));
                joined.first = Math.min(joined.first, other.first);
                joined.last = Math.max(joined.last, other.last);
                joined.clicks += other.clicks;
            }
        }
        open.sessions.add(joined);
        time.registerOnTime(end(joined));
    }

    public void onTimer(OnTimerContext context, Open open) {
        long now = context.timeContext(Long.class).time();
        for (Session session : List.copyOf(open.sessions)) {
            if (end(session) == now) {
                open.sessions.remove(session);
                collect(
                        Row.of(
                                LocalDateTime.ofInstant(
                                        Instant.ofEpochMilli(session.first), ZoneOffset.UTC),
                                session.clicks));
            }
        }
        releaseIfEmpty(context, open);
    }

    /** An empty list is still state, and would stay for every key that was ever seen. */
    private static void releaseIfEmpty(Context context, Open open) {
        if (open.sessions.isEmpty()) {
            // Not clearAll: with unnamed timers, Flink 2.3.0 then clears another key's state.
            context.clearAllState();
        }
    }

    private static long end(Session session) {
        return session.last + QUIET_MILLIS;
    }
}
