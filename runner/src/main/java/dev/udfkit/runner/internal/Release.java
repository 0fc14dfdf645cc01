package dev.udfkit.runner.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.jar.FoundFunction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The released version of the code: which of its functions is which of today's, and how each
 * differs.
 */
final class Release {
    private final Request request;
    private final Code code;
    private final Path scratch;
    private final Map<FunctionTask, FoundFunction> pairs = new HashMap<>();
    private final List<FoundFunction> gone;

    /** Matches by the SQL name, then by the class, then by the class's name without its package. */
    Release(Request request, List<FoundFunction> released, List<FunctionTask> found, Path scratch) {
        this.request = request;
        this.code = requireNonNull(request.released);
        this.scratch = scratch;
        this.gone =
                released.stream()
                        .filter(function -> !function.isAnonymous())
                        .collect(toCollection(ArrayList::new));
        match(found, function -> function.sqlName);
        match(found, function -> function.name);
        match(found, Release::simpleName);
        if (pairs.isEmpty()) {
            throw new Refusal(
                    String.format(
                            "%s shares no function with %s, so there is nothing to compare. %s Name an earlier version of the same jar with -Dudfkit.against.",
                            code.name,
                            request.title,
                            released.isEmpty()
                                    ? "It has no Flink function."
                                    : "It has "
                                            + StringUtils.abbreviate(
                                                    released.stream()
                                                            .map(function -> function.name)
                                                            .collect(joining(", ")),
                                                    300)
                                            + "."));
        }
    }

    /**
     * Adds the differences to the function's own result.
     *
     * @param onItsFlink has workers on the released version's Flink
     */
    void compare(
            FunctionTask task,
            Result result,
            WorkerSupervisor supervisor,
            WorkerSupervisor onItsFlink)
            throws IOException, InterruptedException {
        FoundFunction released = pairs.get(task);
        if (released == null) {
            return;
        }
        renamings(released, task.function).forEach(result::add);
        Optional<String> leftOut = task.whyLeftOut();
        if (leftOut.isPresent()) {
            result.add(
                    new Finding(
                                    Finding.NOT_COMPARED,
                                    simpleName(released) + " was not compared. " + leftOut.get())
                            .ranked(Grade.NOT_RUN));
            return;
        }
        Path stateFile = Files.createTempDirectory(scratch, "state").resolve("released.state");
        if (!request.releasedFlink().isEmpty()) {
            enter(onItsFlink.run(new ComparisonTask(task, released, stateFile, true)), result);
        }
        enter(supervisor.run(new ComparisonTask(task, released, stateFile, false)), result);
    }

    /** A result for each function that a query could call, and that has no counterpart. */
    List<Result> goneFunctions() {
        return gone.stream()
                .filter(function -> function.isSql && function.isPublic && !function.isBase)
                .filter(
                        function ->
                                (request.only.isEmpty() || request.only.has(function.name))
                                        && !request.hasOtherModules())
                .map(
                        function ->
                                new Result(Result.Of.FUNCTION, function.name)
                                        .add(
                                                Finding.difference(
                                                        Finding.CALLS,
                                                        simpleName(function)
                                                                + (function.sqlName.isEmpty()
                                                                        ? ""
                                                                        : " ("
                                                                                + function.sqlName
                                                                                + ")")
                                                                + " is gone.",
                                                        "is gone")))
                .collect(toList());
    }

    /**
     * Sets apart what the jar lacks only since Flink has changed.
     *
     * @param before the check of the same jar on the released version's Flink
     */
    void blameFlink(Result jar, Result before) {
        Set<String> known =
                before.eachFinding().stream().map(Release::withoutFlink).collect(toSet());
        for (Finding finding : jar.eachFinding()) {
            if (Set.of("MissingMember", "MissingClass").contains(finding.trial())
                    && !known.contains(withoutFlink(finding))) {
                jar.replace(
                        finding,
                        Finding.difference(
                                        Finding.FLINK,
                                        finding.sentence()
                                                + " Flink has changed, not the function.",
                                        "")
                                .ranked(Grade.WRONG)
                                .note(
                                        "It is there in Flink "
                                                + request.releasedFlink()
                                                + ". Compile against the new version, and use what has replaced it."));
            }
        }
    }

    private static String withoutFlink(Finding finding) {
        return StringUtils.substringBefore(finding.sentence(), ", which ");
    }

    /**
     * A worker that dies or runs out of time has a finding of its own, which may be the fault of
     * either version.
     */
    private static void enter(Result compared, Result result) {
        compared.eachFinding().stream()
                .filter(finding -> finding.grade() != Grade.ADVICE)
                .forEach(
                        finding ->
                                result.add(
                                        finding.isOfARelease()
                                                ? finding
                                                : finding.asObstacle(
                                                        ClassUtils.getShortClassName(
                                                                compared.name()))));
    }

    private static List<Finding> renamings(FoundFunction released, FoundFunction current) {
        List<String> changes = new ArrayList<>();
        if (!released.name.equals(current.name) && released.isSql) {
            changes.add(
                    "was the class "
                            + released.name
                            + ", and is now "
                            + current.name
                            + ". A catalog's entry and a compiled plan name the old one");
        }
        if (!released.sqlName.isEmpty() && !released.sqlName.equals(current.sqlName)) {
            changes.add(
                    "was named "
                            + released.sqlName
                            + " in SQL, and "
                            + (current.sqlName.isEmpty()
                                    ? "now has no name"
                                    : "is now " + current.sqlName));
        }
        return changes.stream()
                .map(
                        change ->
                                Finding.difference(
                                        Finding.CALLS,
                                        simpleName(current) + " " + change + ".",
                                        StringUtils.substringBefore(change, ". ")))
                .collect(toList());
    }

    /** Only a key that each side has once tells a pair. */
    private void match(List<FunctionTask> found, Function<FoundFunction, String> key) {
        Map<String, List<FunctionTask>> today =
                found.stream()
                        .filter(task -> !pairs.containsKey(task))
                        .collect(groupingBy(task -> key.apply(task.function)));
        gone.stream()
                .collect(groupingBy(key))
                .forEach(
                        (name, released) -> {
                            if (!name.isEmpty()
                                    && released.size() == 1
                                    && today.getOrDefault(name, List.of()).size() == 1) {
                                pairs.put(requireNonNull(today.get(name)).get(0), released.get(0));
                                gone.remove(released.get(0));
                            }
                        });
    }

    private static String simpleName(FoundFunction function) {
        return function.name.replaceFirst(".*[.$]", "");
    }
}
