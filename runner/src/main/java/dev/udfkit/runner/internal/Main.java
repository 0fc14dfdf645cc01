package dev.udfkit.runner.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.deploy.DeploymentFiles;
import dev.udfkit.testkit.internal.command.Terminal;
import dev.udfkit.testkit.internal.command.Testkit;
import dev.udfkit.testkit.internal.core.result.Result;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/**
 * Takes the plugin's goal and a file with its request. The file's folder is for scratch. The
 * process ends when its standard input does.
 */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        Terminal terminal = new Terminal(new PrintStream(System.out, true, UTF_8));
        Parent.watch();
        System.exit(run(arguments[0], Path.of(arguments[1]), terminal) ? 0 : 1);
    }

    /** Returns whether the build may go on. */
    static boolean run(String goal, Path requestFile, Terminal terminal)
            throws IOException, InterruptedException, ExecutionException {
        try {
            Request request = Request.read(requestFile);
            if (goal.equals("check")) {
                return check(request, requestFile, terminal);
            }
            writeDeploymentFiles(request);
            return true;
        } catch (Refusal refusal) {
            terminal.fail(String.valueOf(refusal.getMessage()));
            return false;
        }
    }

    private static boolean check(Request request, Path requestFile, Terminal terminal)
            throws IOException, InterruptedException, ExecutionException {
        Path reports = Path.of(request.option("reports", ""));
        prepare(reports);
        request.exportOptions();
        requireValidSeed();
        Optional<BaselineFile> baseline = request.readBaseline();
        Path scratch = requireNonNull(requestFile.getParent());
        List<Result> results =
                new Inspection(
                                request,
                                baseline,
                                terminal,
                                scratch,
                                classPath ->
                                        new WorkerSupervisor(
                                                request, requestFile, scratch, classPath))
                        .run();
        baseline.ifPresent(file -> new KnownFindings(request, file, terminal).settle(results));
        return Testkit.report(
                request.title,
                request.releasedTitle(),
                results,
                request::sourcesOf,
                reports,
                request.failOn,
                terminal);
    }

    /** An earlier run's reports must not stand in for those of one that is refused. */
    private static void prepare(Path reports) {
        try {
            Testkit.prepareReports(reports);
        } catch (IOException e) {
            throw new Refusal(
                    "The reports cannot go to "
                            + reports
                            + " ("
                            + e
                            + "). Name another folder with -Dudfkit.reports.");
        }
    }

    private static void requireValidSeed() {
        try {
            Testkit.requireValidProperties();
        } catch (IllegalArgumentException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    private static void writeDeploymentFiles(Request request) throws IOException {
        Code code = request.modules.get(0);
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (UserClassLoader loader = new UserClassLoader(code.classPath())) {
            thread.setContextClassLoader(loader);
            DeploymentFiles.write(
                    code.classes(),
                    request.option("jarLocation", ""),
                    request.option("functionKind", ""));
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
