package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.command.Terminal;
import dev.udfkit.testkit.internal.command.Testkit;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.result.Setting;
import dev.udfkit.testkit.internal.jar.FoundFunction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.jspecify.annotations.Nullable;

/** One run of the command: finds the functions, has them checked, and collects the results. */
final class Inspection {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final int MOST_WORKERS = 4;

    /** Fewer functions than this do not repay the start of another JVM. */
    private static final int FUNCTIONS_FOR_A_WORKER = 12;

    private final Request request;
    private final Optional<BaselineFile> baseline;
    private final Terminal terminal;
    private final Path scratch;

    /** By the class path of their workers. */
    private final Function<String, WorkerSupervisor> supervisors;

    private final Map<FunctionTask, Result> results = new ConcurrentHashMap<>();
    private final AtomicInteger started = new AtomicInteger();
    private Optional<Release> release = Optional.empty();

    Inspection(
            Request request,
            Optional<BaselineFile> baseline,
            Terminal terminal,
            Path scratch,
            Function<String, WorkerSupervisor> supervisors) {
        this.scratch = scratch;
        this.request = request;
        this.baseline = baseline;
        this.terminal = terminal;
        this.supervisors = supervisors;
    }

    List<Result> run() throws IOException, InterruptedException, ExecutionException {
        List<FunctionTask> found = find();
        List<FoundFunction> released =
                request.released == null ? List.of() : functionsIn(request.released);
        release =
                request.released == null
                        ? Optional.empty()
                        : Optional.of(new Release(request, released, found, scratch));
        List<FunctionTask> chosen = choose(found, released);
        terminal.info(
                String.format(
                        "Checking %s in %s on Flink %s.\nThis runs their code, with your rights, in JVMs of its own (heap %s, %d s for each function).",
                        chosen.size() == 1 ? "1 function" : chosen.size() + " functions",
                        request.title,
                        EnvironmentInformation.getVersion(),
                        request.memory,
                        request.timeout.toSeconds()));
        int workers =
                Math.min(
                        Math.min(MOST_WORKERS, Runtime.getRuntime().availableProcessors()),
                        1 + chosen.size() / FUNCTIONS_FOR_A_WORKER);
        try (WorkerSupervisor first = supervisors.apply(CLASS_PATH)) {
            checkFunctions(chosen, first, workers);
            List<Result> all = new ArrayList<>(results.values());
            for (Code code : request.modules) {
                checkJar(code, found, first).ifPresent(all::add);
            }
            release.ifPresent(old -> all.addAll(old.goneFunctions()));
            return all;
        }
    }

    private List<FunctionTask> find() throws IOException {
        List<FunctionTask> found = new ArrayList<>();
        for (Code code : request.modules) {
            List<FoundFunction> functions = functionsIn(code);
            List<String> siblings =
                    functions.stream()
                            .map(function -> function.name)
                            .filter(name -> !request.except.has(name))
                            .collect(toList());
            for (FoundFunction function : functions) {
                List<Setting> settings =
                        baseline.map(file -> file.settingsOf(function.name)).orElse(List.of());
                found.add(new FunctionTask(request, code, function, settings, siblings));
            }
        }
        if (found.isEmpty()) {
            throw new Refusal(
                    "There is no Flink function in "
                            + request.title
                            + ": no compiled class extends ScalarFunction, TableFunction, AggregateFunction or another of Flink's functions.\n"
                            + "Name the jar that you would give to CREATE FUNCTION with -Dudfkit.jar: not one of sources, nor one that holds other jars. Or run the command in the project that has the functions.");
        }
        return found;
    }

    private static List<FoundFunction> functionsIn(Code code) throws IOException {
        try (UserClassLoader libraries = new UserClassLoader(code.classPath())) {
            List<FoundFunction> functions = Testkit.find(code.classes(), libraries);
            functions.forEach(Inspection::requireLoadable);
            return functions;
        } catch (ZipException e) {
            throw new Refusal(
                    String.format(
                            "%s is not a jar (%s). Name a packaged jar or a folder of classes. If it was downloaded or copied, fetch it again.",
                            code.classes(), e.getMessage()));
        } catch (IllegalArgumentException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    private static void requireLoadable(FoundFunction function) {
        if (function.javaVersion > Runtime.version().feature()) {
            throw new Refusal(
                    String.format(
                            "%s is compiled for Java %d, but Maven runs on Java %d. Point JAVA_HOME at JDK %2$d or later, and run the command again.",
                            function.name, function.javaVersion, Runtime.version().feature()));
        }
    }

    private List<FunctionTask> choose(List<FunctionTask> found, List<FoundFunction> released) {
        List<String> names =
                Stream.concat(found.stream().map(task -> task.function), released.stream())
                        .map(function -> function.name)
                        .distinct()
                        .collect(toList());
        Stream.of(request.only, request.except, request.allowed)
                .forEach(filter -> filter.requireAllAmong(names));
        baseline.filter(file -> !request.hasOtherModules())
                .ifPresent(
                        file ->
                                file.settings.forEach(
                                        line -> line.getKey().requireAllAmong(names)));
        return found.stream()
                .filter(task -> request.only.isEmpty() || request.only.has(task.function.name))
                .collect(toList());
    }

    /** The rules for declarations run here, while the workers start. */
    private void checkFunctions(List<FunctionTask> chosen, WorkerSupervisor first, int workers)
            throws IOException, InterruptedException, ExecutionException {
        Queue<FunctionTask> pending = new ConcurrentLinkedQueue<>(chosen);
        ExecutorService threads = Executors.newFixedThreadPool(workers);
        try {
            List<Future<?>> running = new ArrayList<>();
            running.add(threads.submit(() -> drain(pending, first, chosen.size())));
            for (int i = 1; i < workers; i++) {
                running.add(
                        threads.submit(
                                () -> {
                                    try (WorkerSupervisor supervisor =
                                            supervisors.apply(CLASS_PATH)) {
                                        return drain(pending, supervisor, chosen.size());
                                    }
                                }));
            }
            Map<Code, Map<String, List<Finding>>> declared = new HashMap<>();
            for (Code code : request.modules) {
                List<FoundFunction> own =
                        chosen.stream()
                                .filter(task -> task.code == code && task.whyLeftOut().isEmpty())
                                .map(task -> task.function)
                                .collect(toList());
                declared.put(
                        code,
                        own.isEmpty() ? Map.of() : DeclarationRules.check(code, own, terminal));
            }
            for (Future<?> worker : running) {
                worker.get();
            }
            results.forEach(
                    (task, result) ->
                            declared.getOrDefault(task.code, Map.of())
                                    .getOrDefault(task.function.name, List.of())
                                    .forEach(result::add));
        } finally {
            threads.shutdownNow();
        }
    }

    private @Nullable Void drain(
            Queue<FunctionTask> pending, WorkerSupervisor supervisor, int total)
            throws IOException, InterruptedException {
        try (WorkerSupervisor onReleasedFlink = supervisors.apply(request.releasedRunner())) {
            for (FunctionTask task = pending.poll(); task != null; task = pending.poll()) {
                terminal.info(
                        String.format(
                                "  %d/%d %s",
                                started.incrementAndGet(), total, task.function.name));
                Optional<String> leftOut = task.whyLeftOut();
                Result result =
                        leftOut.isPresent()
                                ? task.blank()
                                        .add(new Finding("", leftOut.get()).ranked(Grade.NOT_RUN))
                                : supervisor.run(task);
                if (request.modules.size() > 1) {
                    result.inModule(task.code.name);
                }
                if (release.isPresent()) {
                    release.get().compare(task, result, supervisor, onReleasedFlink);
                }
                results.put(task, result);
            }
        }
        return null;
    }

    private Optional<Result> checkJar(
            Code code, List<FunctionTask> found, WorkerSupervisor supervisor)
            throws IOException, InterruptedException {
        List<FunctionTask> own = found.stream().filter(task -> task.code == code).collect(toList());
        if (code.jar().isEmpty() || own.isEmpty()) {
            return Optional.empty();
        }
        Set<String> leftAlone = new HashSet<>();
        for (FunctionTask task : own) {
            Result result = results.get(task);
            if (result == null
                    || result.eachFinding().stream()
                            .anyMatch(
                                    finding ->
                                            !finding.isOfARelease()
                                                    && finding.grade().compareTo(Grade.ADVICE)
                                                            < 0)) {
                leftAlone.add(task.function.name);
            }
        }
        Task task = new JarTask(request, code, leftAlone);
        terminal.info("  loading " + task.blank().name() + " as a cluster would");
        Result result = supervisor.run(task);
        if (release.isPresent() && !request.releasedFlink().isEmpty() && !result.passes()) {
            try (WorkerSupervisor onReleasedFlink = supervisors.apply(request.releasedRunner())) {
                release.get()
                        .blameFlink(
                                result,
                                onReleasedFlink.run(
                                        new JarTask(
                                                request,
                                                code,
                                                own.stream()
                                                        .map(each -> each.function.name)
                                                        .collect(toSet()))));
            }
        }
        return Optional.of(result);
    }
}
