package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Answers;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import dev.udfkit.testkit.internal.inputs.Explorer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks a few everyday inputs that take different paths, and notes their results. A function that
 * is wrong in the same way in every plan breaks no law, but a person sees it.
 */
final class EverydayAnswers {
    private static final int ROWS_TRIED = 60;
    private static final int SHOWN = 7;
    private static final int FEWEST = 5;
    private static final int LONGEST = 300;

    /** A Monday, the end of a year, a Sunday, a leap day, and a day in the middle of all. */
    private static final List<LocalDateTime> DAYS =
            Stream.of(
                            "2024-01-08T12:00",
                            "2024-12-31T18:30",
                            "2024-01-14T09:15",
                            "2024-02-29T12:00",
                            "2024-06-19T07:45")
                    .map(LocalDateTime::parse)
                    .collect(toList());

    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern TAKES_AN_EPOCH =
            Pattern.compile(
                    "[^(]*(ofEpoch(Second|Milli)|setTimeInMillis|(Date|Timestamp|DateTime)\\.<init>\\(J)");
    private static final Pattern PLAIN_TO_READ = Pattern.compile("[\\p{Print}&&[^\\\\]]*");
    private static final Pattern TAKES_SECONDS = Pattern.compile("[^(]*ofEpochSecond");

    private final Overload overload;
    private final Target target;
    private final Options options;
    private final Explorer explorer;

    /** Empty unless the code takes a BIGINT for a time. */
    private final Optional<ChronoUnit> epoch;

    EverydayAnswers(Overload overload, Options options, Explorer explorer) {
        this.overload = overload;
        this.target = overload.target();
        this.options = options;
        this.explorer = explorer;
        FunctionCode code = target.subject().code();
        this.epoch =
                code.callTo(TAKES_AN_EPOCH)
                        .map(
                                call ->
                                        call.calls(TAKES_SECONDS)
                                                        || code.sites()
                                                                .anyMatch(
                                                                        site ->
                                                                                "1000"
                                                                                        .equals(
                                                                                                String
                                                                                                        .valueOf(
                                                                                                                site
                                                                                                                        .constant())))
                                                ? ChronoUnit.SECONDS
                                                : ChronoUnit.MILLIS);
    }

    Optional<Answers> find() {
        // A timeline is too long to be read at a glance.
        if (!target.subject().isDeterministic()
                || target.signature().call().isPresent()
                || options.find(Options.LOOKUP_ROW).isPresent()) {
            return Optional.empty();
        }
        Map<String, String> results = new LinkedHashMap<>();
        List<String> tests = new ArrayList<>();
        TestSource source = new TestSource(target, options);
        Session<?> session = overload.newSession(options);
        try {
            for (Scenario scenario : scenarios(rows())) {
                if (tests.size() < SHOWN && session.plainFailure(scenario).isEmpty()) {
                    Object result =
                            session.match(
                                    calls -> calls.withLastRows(scenario),
                                    aggregate -> aggregate.plain(scenario),
                                    process -> process.plain(scenario));
                    String shown = describe(result);
                    if (shown.length() <= LONGEST
                            && JavaSource.canShow(result)
                            && results.putIfAbsent(describe(scenario), shown) == null) {
                        tests.add(source.example(Example.giving(scenario, result)));
                    }
                }
            }
        } catch (FunctionFailure onlySometimes) {
            return Optional.empty();
        } finally {
            session.renew();
        }
        return Optional.of(new Answers(results, source.withImports(tests)))
                .filter(answers -> !tests.isEmpty());
    }

    /** The first row of each path, the longest paths first. Then more of the first path. */
    private List<Struct> rows() {
        List<Struct> rows =
                overload.generator().everydayRows(ROWS_TRIED).stream()
                        .map(row -> on(DAYS.get(0), row))
                        .filter(
                                row ->
                                        JavaSource.canShow(row)
                                                && row.toString().length() <= LONGEST)
                        .distinct()
                        .sorted(
                                Comparator.comparing(
                                        row -> !PLAIN_TO_READ.matcher(row.toString()).matches()))
                        .collect(toList());
        Map<Set<Probe>, List<Struct>> byPath = new LinkedHashMap<>();
        explorer.paths(overload, rows)
                .forEach(
                        (row, path) ->
                                byPath.computeIfAbsent(path, unused -> new ArrayList<>()).add(row));
        List<List<Struct>> paths =
                byPath.entrySet().stream()
                        .sorted(Comparator.comparing(path -> -path.getKey().size()))
                        .map(Map.Entry::getValue)
                        .collect(toList());
        List<Struct> ofTheMainPath = paths.isEmpty() ? rows : paths.get(0);
        long plain =
                ofTheMainPath.stream()
                        .filter(row -> PLAIN_TO_READ.matcher(row.toString()).matches())
                        .count();
        List<Struct> main = plain >= FEWEST ? ofTheMainPath.subList(0, (int) plain) : ofTheMainPath;
        Set<Struct> chosen = new LinkedHashSet<>();
        paths.stream().limit(SHOWN).forEach(path -> chosen.add(path.get(0)));
        main.stream().limit(1).forEach(row -> DAYS.forEach(day -> chosen.add(on(day, row))));
        // Rows that are far apart in the list were found in different ways.
        for (int i = 1; i <= FEWEST && chosen.size() < FEWEST && !main.isEmpty(); i++) {
            chosen.add(main.get((main.size() - 1) * i / FEWEST));
        }
        return List.copyOf(chosen);
    }

    /** Groups grow, and start at different rows, or a maximum would stay the same. */
    private List<Scenario> scenarios(List<Struct> rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(
                        i ->
                                Scenario.inserting(
                                        rows.subList(
                                                target.kind().aggregates() ? i / 2 : i, i + 1)))
                .collect(toList());
    }

    /** The first time in the row moves to that day, and each further one to a week later. */
    private Struct on(LocalDateTime day, Struct row) {
        Struct moved = row;
        int times = 0;
        for (int i = 0; i < row.size(); i++) {
            Optional<Object> time =
                    overload.generator().isOfTheTest(i)
                            ? Optional.empty()
                            : at(day.plusWeeks(times), row.get(i), times == 0);
            moved = time.isPresent() ? moved.with(i, time.get()) : moved;
            times += time.isPresent() ? 1 : 0;
        }
        return moved;
    }

    private Optional<Object> at(LocalDateTime time, @Nullable Object like, boolean isFirst) {
        if (like instanceof LocalDate) {
            return Optional.of(time.toLocalDate());
        } else if (like instanceof LocalDateTime || like instanceof Instant) {
            return Optional.of(like instanceof Instant ? time.toInstant(ZoneOffset.UTC) : time);
        } else if (like instanceof String && DAY.matcher((String) like).find()) {
            return Optional.of(
                    DAY.matcher((String) like).replaceFirst(time.toLocalDate().toString()));
        }
        return epoch.filter(unit -> like instanceof Long && isFirst)
                .map(unit -> unit.between(Instant.EPOCH, time.toInstant(ZoneOffset.UTC)));
    }

    private String describe(Scenario scenario) {
        return scenario.addedRows().stream()
                .map(
                        row ->
                                row.fields().stream()
                                        .map(this::describe)
                                        .collect(joining(", ", "(", ")")))
                .collect(joining(" "));
    }

    /** Nobody knows a Monday, or a day in seconds, at a glance. */
    private String describe(@Nullable Object value) {
        long number = value instanceof Long ? (Long) value : 0;
        Optional<LocalDateTime> since =
                epoch.flatMap(
                        unit ->
                                Stream.of(ChronoUnit.SECONDS, ChronoUnit.MILLIS)
                                        .filter(each -> Math.abs((double) number) < 1e13)
                                        .map(
                                                each ->
                                                        LocalDate.EPOCH
                                                                .atStartOfDay()
                                                                .plus(number, each))
                                        .filter(
                                                time ->
                                                        time.getYear() >= 2000
                                                                && time.getYear() < 2100)
                                        .findFirst());
        Optional<LocalDate> day =
                DAY.matcher(String.valueOf(value))
                        .results()
                        .findFirst()
                        .filter(
                                found ->
                                        value instanceof Temporal
                                                || (value instanceof String && found.start() == 0))
                        .flatMap(found -> dayOf(found.group()));
        return ValueText.of(value)
                + since.map(time -> " [" + weekday(time.toLocalDate()) + " " + time + " UTC]")
                        .or(() -> day.map(date -> " [" + weekday(date) + "]"))
                        .orElse("");
    }

    private static Optional<LocalDate> dayOf(String text) {
        try {
            return Optional.of(LocalDate.parse(text));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    private static String weekday(LocalDate day) {
        return day.getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.ENGLISH);
    }
}
