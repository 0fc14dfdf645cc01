package dev.udfkit.testkit.internal.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.probe.Observation;
import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.code.probe.ProbeTrace;
import dev.udfkit.testkit.internal.core.scenario.Draw;
import dev.udfkit.testkit.internal.core.scenario.Slot;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.data.StringData;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Reads from what the code has compared and asked for how a row would take another way. */
final class Clues {
    private static final Pattern COMPARES =
            Pattern.compile(
                    "(content)?[eE]quals(IgnoreCase)?|compare(To)?(IgnoreCase)?|is(After|Before|Equal)|areEqual");
    private static final Pattern SEARCHES =
            Pattern.compile(
                    "contains(IgnoreCase)?|(lastI|i)ndexOf|replace|substring(After|Before|Between)\\w*");
    private static final Pattern SPLITS = Pattern.compile("split\\w*");
    private static final Pattern MATCHES = Pattern.compile("matches|replace(All|First)");
    private static final Pattern LOOKS_UP =
            Pattern.compile("get|getOrDefault|containsKey|contains|remove");
    private static final int KEYS_READ = 200;
    private static final int MOST_PARTS = 200;
    private static final int MOST_DIGITS = 400;

    private final Texts texts;
    private final Regexes regexes = new Regexes();
    private final Grammars grammars;
    private final Documents documents;
    private final Predicate<Probe> isExhausted;

    Clues(Texts texts, FunctionCode code, ClassLoader loader, Predicate<Probe> isExhausted) {
        this.texts = texts;
        this.grammars = new Grammars(texts, regexes, loader);
        this.documents = new Documents(texts, code);
        this.isExhausted = isExhausted;
    }

    /** In the order in which the code has given them. */
    List<Clue> of(ProbeTrace trace, List<Slot> slots) {
        Reading reading = new Reading(new Places(slots));
        documents.learn(trace, reading.places);
        for (Observation seen : trace.observations()) {
            reading.read(seen, trace);
        }
        return reading.clues;
    }

    /** Rises whenever the code has asked a document for something new. */
    int namesKnown() {
        return documents.size();
    }

    /** Bytes count as one character each. */
    static @Nullable String textOf(@Nullable Object operand) {
        if (operand instanceof byte[]) {
            return new String((byte[]) operand, StandardCharsets.ISO_8859_1);
        }
        return operand instanceof String
                        || operand instanceof Character
                        || operand instanceof StringData
                ? operand.toString()
                : null;
    }

    private final class Reading {
        final Places places;
        final List<Clue> clues = new ArrayList<>();

        /** For each number of parts that text was split into, how to give it another number. */
        final Map<Integer, IntFunction<List<RowChange>>> splits = new HashMap<>();

        Reading(Places places) {
            this.places = places;
        }

        void read(Observation seen, ProbeTrace trace) {
            Probe site = seen.site();
            List<@Nullable Object> operands = seen.operands();
            if (site.kind() == Probe.Kind.COMPARISON && !isExhausted.test(site)) {
                compared(site, operands.get(0), operands.get(1));
            } else if (site.kind() == Probe.Kind.SWITCH) {
                site.keys().stream()
                        .limit(64)
                        .forEach(key -> number(site, operands.get(0), key, 0));
            } else if (site.kind() == Probe.Kind.LIBRARY_CALL) {
                called(site, operands, trace);
                noteSplit(seen);
                places.noteDecoding(seen);
            }
        }

        private void called(Probe site, List<@Nullable Object> operands, ProbeTrace trace) {
            Object first = operands.get(0);
            String name = site.name();
            if (COMPARES.matcher(name).matches()) {
                compared(site, first, operands.get(1));
            } else if (LOOKS_UP.matcher(name).matches()
                    && (first instanceof Map || first instanceof Collection)) {
                lookedUp(site, first, operands.get(1));
            } else if (first instanceof Row && name.startsWith("getField")) {
                lookedUp(
                        site,
                        new ArrayList<>(
                                requireNonNullElse(((Row) first).getFieldNames(true), Set.of())),
                        textOf(operands.get(1)));
            } else if (textOf(first) != null) {
                calledOnText(site, requireNonNull(textOf(first)), operands.get(1));
            }
            Optional<Function<Random, String>> grammar = grammars.of(site, operands);
            for (Object operand : operands) {
                String text = textOf(operand);
                if (text != null) {
                    grammar.or(() -> documents.wantedBy(site, trace, text))
                            .ifPresent(wanted -> add(site, true, places.ofText(text, wanted)));
                }
            }
        }

        private void calledOnText(Probe site, String text, @Nullable Object argument) {
            String name = site.name();
            String other =
                    argument instanceof Integer && name.endsWith("ndexOf")
                            ? String.valueOf((char) (int) argument)
                            : textOf(argument);
            if (name.equals("hashCode")) {
                // A switch on strings compares them only once their hash codes agree.
                site.wordsNearby().stream()
                        .limit(KEYS_READ)
                        .forEach(word -> text(site, text, word));
            } else if (other == null) {
                return;
            } else if (name.startsWith("startsWith")) {
                text(site, text, other + text);
                text(site, other, StringUtils.left(text, 2));
            } else if (name.startsWith("endsWith")) {
                text(site, text, text + other);
            } else if (SEARCHES.matcher(name).matches()) {
                add(site, true, places.ofText(text, random -> texts.around(other, text, random)));
                text(site, other, StringUtils.right(text, 1));
            } else if (SPLITS.matcher(name).matches() || site.owner().endsWith("Tokenizer")) {
                Function<Random, String> record =
                        random -> texts.record(delimiter(site, other, random), text, random);
                add(site, true, places.ofText(text, record));
            } else if (MATCHES.matcher(name).matches()
                    && site.owner().equals(String.class.getName())) {
                add(site, true, places.ofText(text, random -> regexes.matching(other, random)));
            }
        }

        private void noteSplit(Observation seen) {
            Object first = seen.operands().get(0);
            String text = textOf(first instanceof Pattern ? seen.operands().get(1) : first);
            String delimiter =
                    first instanceof Pattern ? first.toString() : textOf(seen.operands().get(1));
            if (seen.result() instanceof String[] && text != null && delimiter != null) {
                List<String> parts = Arrays.asList((String[]) seen.result());
                BiFunction<Integer, Random, String> resized =
                        (count, random) ->
                                texts.resized(
                                        parts, count, delimiter(seen.site(), delimiter, random));
                splits.put(
                        parts.size(),
                        count -> places.ofText(text, random -> resized.apply(count, random)));
            }
        }

        /** The JDK splits by a regular expression, and other libraries by the text itself. */
        private String delimiter(Probe split, String given, Random random) {
            boolean isRegex =
                    split.owner().startsWith("java.") && SPLITS.matcher(split.name()).matches();
            return isRegex ? regexes.matching(given, random) : given;
        }

        private void compared(Probe site, @Nullable Object left, @Nullable Object right) {
            for (int side = 0; side < 2 && left != null && right != null; side++) {
                Object seen = side == 0 ? left : right;
                Object wanted = side == 0 ? right : left;
                if (textOf(seen) != null && textOf(wanted) != null) {
                    text(site, requireNonNull(textOf(seen)), requireNonNull(textOf(wanted)));
                } else if (seen instanceof Temporal) {
                    add(site, false, places.ofTime(seen, wanted));
                } else {
                    IntStream.of(0, 1, -1).forEach(step -> number(site, seen, wanted, step));
                }
            }
        }

        /** Either the key becomes one that is there, or one that is there becomes the key. */
        private void lookedUp(Probe site, Object table, @Nullable Object key) {
            if (key == null
                    || !table.getClass()
                            .getName()
                            .matches("(java\\.util|.*\\.common\\.collect)\\..*")
                    || (table instanceof List && key instanceof Integer)) {
                return;
            }
            Collection<?> all =
                    table instanceof Map ? ((Map<?, ?>) table).keySet() : (Collection<?>) table;
            List<Object> keys =
                    Arrays.stream(all.toArray())
                            .filter(
                                    known ->
                                            known instanceof String
                                                    || known instanceof Number
                                                    || known instanceof Character)
                            // The order of an immutable map differs from run to run.
                            .sorted(Comparator.comparing(Object::toString))
                            .limit(KEYS_READ)
                            .collect(toList());
            if (textOf(key) != null && !keys.isEmpty()) {
                add(
                        site,
                        true,
                        places.ofText(
                                key.toString(), random -> Draw.pick(random, keys).toString()));
                keys.stream()
                        .limit(2)
                        .forEach(known -> text(site, known.toString(), key.toString()));
            } else {
                keys.stream().limit(16).forEach(known -> number(site, key, known, 0));
            }
        }

        private void text(Probe site, String seen, String wanted) {
            if (!seen.equals(wanted)) {
                add(site, false, places.ofText(seen, random -> wanted));
            }
        }

        private void number(Probe site, @Nullable Object seen, Object wanted, int step) {
            if (isFinite(seen) && isFinite(wanted)) {
                BigDecimal from = new BigDecimal(String.valueOf(seen));
                BigDecimal to = new BigDecimal(wanted.toString()).add(BigDecimal.valueOf(step));
                List<RowChange> changes = places.ofNumber(from, to);
                if (splits.containsKey(from.intValue())
                        && to.signum() > 0
                        && to.intValue() <= MOST_PARTS) {
                    add(site, false, splits.get(from.intValue()).apply(to.intValue()));
                }
                add(
                        site,
                        false,
                        changes.isEmpty() && step == 0
                                ? places.shifted(to.subtract(from))
                                : changes);
            }
        }

        private boolean isFinite(@Nullable Object value) {
            return value instanceof Number
                    && (ClassUtils.isPrimitiveWrapper(value.getClass())
                            || (value instanceof BigDecimal
                                    && ((BigDecimal) value).scale() < MOST_DIGITS)
                            || value instanceof BigInteger)
                    && Math.abs(((Number) value).doubleValue()) < 1e30;
        }

        private void add(Probe site, boolean isFormat, List<RowChange> changes) {
            if (!changes.isEmpty()) {
                clues.add(new Clue(site, isFormat, changes));
            }
        }
    }
}
