package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.page.Grade;
import dev.udfkit.testkit.internal.page.PageEntry;
import dev.udfkit.testkit.internal.page.Remark;
import dev.udfkit.testkit.internal.page.ReportPage;
import java.io.IOException;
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
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.jspecify.annotations.Nullable;

/** One run of the command: finds the functions, has them checked, and collects the entries. */
final class Inspection {
    private static final int MOST_WORKERS = 4;

    /** Fewer functions than this do not repay the start of another JVM. */
    private static final int FUNCTIONS_FOR_A_WORKER = 12;

    private final Request request;
    private final Terminal terminal;
    private final Supplier<WorkerSupervisor> supervisors;
    private final Map<Candidate, PageEntry> entries = new ConcurrentHashMap<>();
    private final AtomicInteger started = new AtomicInteger();

    Inspection(Request request, Terminal terminal, Supplier<WorkerSupervisor> supervisors) {
        this.request = request;
        this.terminal = terminal;
        this.supervisors = supervisors;
    }

    ReportPage run() throws IOException, InterruptedException, ExecutionException {
        List<Candidate> found = find();
        List<Candidate> chosen = choose(found);
        terminal.info(
                String.format(
                        "Checking %s in %s on Flink %s.\nThis runs their code, with your rights, in JVMs of its own (heap %s, %d s for each function).",
                        Report.count(chosen.size(), "function"),
                        request.title,
                        EnvironmentInformation.getVersion(),
                        request.memory,
                        request.timeout.toSeconds()));
        int workers =
                Math.min(
                        Math.min(MOST_WORKERS, Runtime.getRuntime().availableProcessors()),
                        1 + chosen.size() / FUNCTIONS_FOR_A_WORKER);
        try (WorkerSupervisor first = supervisors.get()) {
            checkFunctions(chosen, first, workers);
            List<PageEntry> all = new ArrayList<>(entries.values());
            for (Code code : request.modules) {
                checkJar(code, in(code, found), first).ifPresent(all::add);
            }
            return new ReportPage(request.title, all);
        }
    }

    private List<Candidate> find() throws IOException {
        List<Candidate> found = new ArrayList<>();
        for (Code code : request.modules) {
            found.addAll(Finder.functionsIn(code));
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

    private List<Candidate> choose(List<Candidate> found) {
        Stream.of(request.only, request.except, request.allowed)
                .forEach(names -> names.requireAllAmong(found));
        return found.stream()
                .filter(function -> request.only.isEmpty() || request.only.has(function.name))
                .collect(toList());
    }

    /** The rules for declarations run here, while the workers start. */
    private void checkFunctions(List<Candidate> chosen, WorkerSupervisor first, int workers)
            throws IOException, InterruptedException, ExecutionException {
        Queue<Candidate> pending = new ConcurrentLinkedQueue<>(chosen);
        ExecutorService threads = Executors.newFixedThreadPool(workers);
        try {
            List<Future<?>> running = new ArrayList<>();
            running.add(threads.submit(() -> drain(pending, first, chosen.size())));
            for (int i = 1; i < workers; i++) {
                running.add(
                        threads.submit(
                                () -> {
                                    try (WorkerSupervisor supervisor = supervisors.get()) {
                                        return drain(pending, supervisor, chosen.size());
                                    }
                                }));
            }
            Map<Code, Map<String, List<Remark>>> declared = new HashMap<>();
            for (Code code : request.modules) {
                List<Candidate> own = in(code, chosen);
                own.removeIf(function -> whyLeftOut(function).isPresent());
                declared.put(
                        code,
                        own.isEmpty() ? Map.of() : DeclarationRules.check(code, own, terminal));
            }
            for (Future<?> worker : running) {
                worker.get();
            }
            entries.forEach(
                    (function, entry) ->
                            declared.getOrDefault(function.code, Map.of())
                                    .getOrDefault(function.name, List.of())
                                    .forEach(entry::addFirst));
        } finally {
            threads.shutdownNow();
        }
    }

    private @Nullable Void drain(Queue<Candidate> pending, WorkerSupervisor supervisor, int total)
            throws IOException, InterruptedException {
        for (Candidate function = pending.poll(); function != null; function = pending.poll()) {
            terminal.info(
                    String.format("  %d/%d %s", started.incrementAndGet(), total, function.name));
            Optional<String> leftOut = whyLeftOut(function);
            PageEntry entry =
                    leftOut.isPresent()
                            ? new PageEntry(function.name)
                                    .add(new Remark(Grade.NOT_RUN, leftOut.get()))
                            : supervisor.run(new FunctionTask(request, function));
            if (request.modules.size() > 1) {
                entry.inModule(function.code.name);
            }
            entries.put(function, entry);
        }
        return null;
    }

    private Optional<String> whyLeftOut(Candidate function) {
        if (request.except.has(function.name)) {
            return Optional.of("It is named in udfkit.except.");
        }
        return Optional.of(
                        "It is an anonymous or local class, which only its own program can make.")
                .filter(reason -> function.isAnonymous());
    }

    private Optional<PageEntry> checkJar(
            Code code, List<Candidate> functions, WorkerSupervisor supervisor)
            throws IOException, InterruptedException {
        if (code.jar().isEmpty() || functions.isEmpty()) {
            return Optional.empty();
        }
        Set<String> leftAlone = new HashSet<>();
        for (Candidate function : functions) {
            PageEntry entry = entries.get(function);
            if (!function.isSql || entry == null || entry.grade().compareTo(Grade.ADVICE) < 0) {
                leftAlone.add(function.name);
            }
        }
        Task task =
                new JarTask(
                        request,
                        code,
                        functions.stream().map(function -> function.name).collect(toList()),
                        leftAlone);
        terminal.info("  loading " + task.name() + " as a cluster would");
        return Optional.of(supervisor.run(task));
    }

    private static List<Candidate> in(Code code, List<Candidate> functions) {
        return functions.stream()
                .filter(function -> function.code == code)
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
