// flink: 2
package variants;

import static org.apache.flink.table.annotation.ArgumentTrait.SET_SEMANTIC_TABLE;

import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;

public class ProcessStates {
    public static class FirstOfEach extends ProcessTableFunction<String> {
        final Set<String> seen = new HashSet<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (seen.add(key)) { collect(key); } // expect: StateInField
        }
    }

    public static class FirstOfEachStatic extends ProcessTableFunction<String> {
        static final Set<String> SEEN = ConcurrentHashMap.newKeySet();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (!SEEN.add(key)) return; collect(key); // expect: StateInField
        }
    }

    public static class AsksBeforeAdding extends ProcessTableFunction<String> {
        final Set<String> seen = new HashSet<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (!seen.contains(key)) { seen.add(key); collect(key); } // expect: StateInField
        }
    }

    public static class ReturnsOnARepeat extends ProcessTableFunction<String> {
        final Set<String> seen = new HashSet<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (seen.contains(key)) { return; } seen.add(key); collect(key); // expect: StateInField
        }
    }

    public static class RowNumber extends ProcessTableFunction<String> {
        long rows;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            collect(key + ++rows); // expect: StateInField
        }
    }

    public static class RunningTotal extends ProcessTableFunction<String> {
        long total;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (key != null) { total = total + key.length(); } collect(String.valueOf(total)); // expect: StateInField
        }
    }

    public static class AtomicRowNumber extends ProcessTableFunction<String> {
        final AtomicLong rows = new AtomicLong();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            long number = rows.incrementAndGet(); collect(key + number); // expect: StateInField
        }
    }

    public static class CountsByMerge extends ProcessTableFunction<String> {
        final Map<String, Long> counts = new HashMap<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            collect(key + counts.merge(key, 1L, Long::sum)); // expect: StateInField
        }
    }

    public static class CountsByPut extends ProcessTableFunction<String> {
        final Map<String, Long> counts = new HashMap<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            long count = counts.getOrDefault(key, 0L) + 1; counts.put(key, count); collect(key + count); // expect: StateInField
        }
    }

    public static class EveryThird extends ProcessTableFunction<String> {
        int rows;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (++rows == 3) { collect(key); rows = 0; } // expect: StateInField
        }
    }

    public static class Batches extends ProcessTableFunction<String> {
        final List<String> buffer = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            buffer.add(key); if (buffer.size() >= 10) { collect(String.join(",", buffer)); buffer.clear(); } // expect: StateInField
        }
    }

    public static class UntilATimer extends ProcessTableFunction<String> {
        final List<String> buffer = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            buffer.add(key); // expect: StateInField
        }
        public void onTimer() { for (String key : buffer) collect(key); buffer.clear(); }
    }

    public static class OnlyChanges extends ProcessTableFunction<String> {
        String previous;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (!key.equals(previous)) { collect(key); } previous = key; // expect: StateInField
        }
    }

    public static class Differences extends ProcessTableFunction<String> {
        int previous;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            collect("" + (key.length() - previous)); previous = key.length(); // expect: StateInField
        }
    }

    public static class CountsTimers extends ProcessTableFunction<String> {
        long fired;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            collect("" + ++fired); // expect: StateInField
        }
    }

    public static class CountsRowsAndTimers extends ProcessTableFunction<String> {
        long calls;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            collect(key + ++calls); // expect: StateInField
        }
        public void onTimer(OnTimerContext ctx) {
            collect("" + ++calls);
        }
    }

    public static class PreviousTimer extends ProcessTableFunction<String> {
        long previous;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            collect("" + (now - previous)); previous = now; // expect: StateInField
        }
    }

    public static class TimerEmitsInAHelper extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            times.add(now); report(); // expect: StateInField
        }
        private void report() { collect("" + times.size()); }
    }

    public static class AliasInATimer extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            List<Long> alias = times;
            alias.add(now); if (alias.size() >= 3) collect("many"); // expect: StateInField
        }
    }

    public static class AliasInEval extends ProcessTableFunction<String> {
        final Set<String> seen = new HashSet<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            Set<String> alias = this.seen;
            if (!alias.contains(key)) { alias.add(key); collect(key); } // expect: StateInField
        }
    }

    public static class PreviousRowInALocal extends ProcessTableFunction<String> {
        Row previous;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            Row old = previous; previous = row; collect(key + old); // expect: StateInField
        }
    }

    public static class SlidingWindow extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            List<Long> alias = times;
            alias.removeIf(time -> time < now - 10); // expect: StateInField
            for (long time = now - 2; time <= now; time++) {
                if (time % 7 != 0) { alias.add(time); } else { if (alias.size() >= 3) collect("many"); alias.clear(); }
            }
        }
    }

    // The rest are right, or may be.

    public static class GivesUpAfterManyErrors extends ProcessTableFunction<String> {
        int errors;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (key == null && ++errors > 100) throw new IllegalStateException(); else collect(key);
        }
    }

    public static class Cache extends ProcessTableFunction<String> {
        final Map<String, Pattern> cache = new HashMap<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (cache.computeIfAbsent(key, Pattern::compile).matcher("a").find()) collect(key);
        }
    }

    public static class CacheByPut extends ProcessTableFunction<String> {
        final Map<String, Long> counts = new HashMap<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            Long size = counts.get(key); if (size == null) { size = key.length() + 1L; counts.put(key, size); } collect(key + size);
        }
    }

    public static class CacheOfOne extends ProcessTableFunction<String> {
        String last;
        String result;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (key.equals(last)) { collect(result); return; } result = key.trim(); last = key; collect(result);
        }
    }

    public static class CacheOfOneInPlace extends ProcessTableFunction<String> {
        String last;
        String result;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (!key.equals(last)) { result = key.trim(); last = key; } collect(result);
        }
    }

    public static class RemembersWhatIsGood extends ProcessTableFunction<String> {
        final Set<String> seen = new HashSet<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (seen.contains(key) || key.matches("a+")) { seen.add(key); collect(key); }
        }
    }

    public static class RemembersWhatIsBad extends ProcessTableFunction<String> {
        final Set<String> seen = new HashSet<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (seen.contains(key)) return; if (key.matches("a+")) { collect(key); return; } seen.add(key);
        }
    }

    public static class WarnsOnce extends ProcessTableFunction<String> {
        final Set<String> seen = new HashSet<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (seen.add(key)) { System.err.println(key); } collect(key);
        }
    }

    public static class CountsForALog extends ProcessTableFunction<String> {
        long rows;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (++rows % 1000 == 0) { System.err.println(rows); } collect(key);
        }
    }

    public static class Scratch extends ProcessTableFunction<String> {
        final List<String> buffer = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            buffer.clear(); buffer.add(key); collect(String.join(",", buffer));
        }
    }

    public static class ScratchEmptiedAtTheEnd extends ProcessTableFunction<String> {
        final List<String> buffer = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (key != null) buffer.add(key); if (buffer.size() > 0) { collect(buffer.get(0)); buffer.clear(); }
        }
    }

    public static class ScratchEmptiedByAHelper extends ProcessTableFunction<String> {
        final List<String> buffer = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            buffer.add(key); collect(buffer.get(0)); wipe(buffer);
        }
        static void wipe(List<String> list) { list.clear(); }
    }

    public static class ScratchCounter extends ProcessTableFunction<String> {
        int position;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            position = 0; for (String part : key.split(",")) collect(part + position++);
        }
    }

    public static class Depth extends ProcessTableFunction<String> {
        int depth;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            depth++; collect(key + depth); depth--;
        }
    }

    public static class ReusedResult extends ProcessTableFunction<String> {
        String result;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            result = key.trim(); collect(result);
        }
    }

    public static class FilledOnFirstUse extends ProcessTableFunction<String> {
        final List<String> buffer = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (buffer.isEmpty()) { buffer.add("a"); } for (String prefix : buffer) collect(prefix + key);
        }
    }

    public static class FilledAfterAnEarlyReturn extends ProcessTableFunction<String> {
        final List<String> buffer = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            if (!buffer.isEmpty()) { collect(buffer.get(0)); return; } buffer.add("a"); collect(buffer.get(0));
        }
    }

    public static class TakesTurns extends ProcessTableFunction<String> {
        final List<Pattern> equals = List.of(Pattern.compile("a"), Pattern.compile("a"));
        int next;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            collect(equals.get(next++ & 1).matcher(key).replaceAll(""));
        }
    }

    public static class CountsTimersForALog extends ProcessTableFunction<String> {
        long fired;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            System.err.println(++fired); collect("fired");
        }
    }

    public static class ScratchInATimer extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            List<Long> alias = times;
            alias.clear(); alias.add(now); collect(alias.toString());
        }
    }

    public static class ScratchEmptiedThroughAnAlias extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            List<Long> alias = times;
            times.add(now); collect(times.toString()); alias.clear();
        }
    }

    public static class TimerEmptiesInAHelper extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            times.add(now); flush();
        }
        private void flush() { collect(times.toString()); times.clear(); }
    }

    public static class AliasFilledOnFirstUse extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            List<Long> alias = times;
            if (alias.isEmpty()) { alias.add(1L); } collect("" + alias.get(0));
        }
    }

    public static class AliasRemembersWhatIsGood extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            List<Long> alias = times;
            if (alias.contains(now) || now % 7 == 0) { alias.add(now); collect("good"); }
        }
    }

    public static class AliasReplacedByACopy extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            List<Long> alias = times;
            alias = new ArrayList<>(alias); alias.add(now); collect(alias.toString());
        }
    }

    public static class ScratchFiltered extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            times.add(now); times.removeIf(time -> time < 0); if (now >= 0) { collect(times.toString()); times.clear(); }
        }
    }

    public static class ScratchEmptiedByRemoveIf extends ProcessTableFunction<String> {
        final List<Long> times = new ArrayList<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            long now = ctx.timeContext(Long.class).time();
            times.removeIf(time -> true); times.add(now); collect(times.toString());
        }
    }

    public static class Pool extends ProcessTableFunction<String> {
        final Deque<Scanner> idle = new ArrayDeque<>();
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {}
        public void onTimer(OnTimerContext ctx) {
            idle.removeIf(scanner -> scanner.ioException() != null);
            Scanner scanner = Objects.requireNonNullElseGet(idle.poll(), () -> new Scanner(""));
            collect(scanner.delimiter().pattern()); idle.add(scanner);
        }
    }

    public static class SaysItIsNotDeterministic extends ProcessTableFunction<String> {
        long id;
        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row row) {
            String key = row.getFieldAs(0);
            collect(key + id++);
        }
        @Override public boolean isDeterministic() { return false; }
    }
}
