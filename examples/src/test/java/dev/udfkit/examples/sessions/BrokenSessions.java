package dev.udfkit.examples.sessions;

import static org.apache.flink.table.annotation.ArgumentTrait.REQUIRE_ON_TIME;
import static org.apache.flink.table.annotation.ArgumentTrait.SET_SEMANTIC_TABLE;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.StateHint;
import org.apache.flink.table.api.Session;
import org.apache.flink.types.Row;

/** Variants of {@link Sessions} that give the right rows in an undisturbed run. */
public final class BrokenSessions {
    private BrokenSessions() {}

    /** The state only names the visitor, whose sessions lie in a field. */
    public static class KeptInField extends Sessions {
        private final Map<Long, Open> byId = new HashMap<>();

        @Override
        public void eval(
                Context context,
                @StateHint Open open,
                @ArgumentHint({SET_SEMANTIC_TABLE, REQUIRE_ON_TIME}) Row click) {
            Session id = new Session();
            id.first = click.getField("visitor").hashCode();
            open.sessions = new ArrayList<>(List.of(id));
            super.eval(context, byId.computeIfAbsent(id.first, key -> new Open()), click);
        }

        @Override
        public void onTimer(OnTimerContext context, Open open) {
            super.onTimer(context, byId.getOrDefault(open.sessions.get(0).first, new Open()));
        }
    }

    public static class NeverCleared extends Sessions {
        @Override
        public void onTimer(OnTimerContext context, Open open) {
            Session closed =
                    open.sessions.stream()
                            .min(Comparator.comparingLong(session -> session.last))
                            .orElseThrow();
            open.sessions.remove(closed);
            collect(
                    Row.of(
                            LocalDateTime.ofEpochSecond(closed.first / 1000, 0, ZoneOffset.UTC),
                            closed.clicks));
        }
    }

    /** Sets a timer for a day later as a safety net, which is then never deleted. */
    public static class ForgetsATimer extends Sessions {
        @Override
        public void onTimer(OnTimerContext context, Open open) {
            boolean wasOpen = !open.sessions.isEmpty();
            super.onTimer(context, open);
            if (wasOpen) {
                TimeContext<Instant> time = context.timeContext(Instant.class);
                time.registerOnTime(time.time().plus(Duration.ofDays(1)));
            }
        }
    }
}
