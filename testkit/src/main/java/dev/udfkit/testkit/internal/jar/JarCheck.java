package dev.udfkit.testkit.internal.jar;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.result.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what would keep a jar's functions from running on a cluster. */
public final class JarCheck {
    private final Jar jar;
    private final Packages trusted;
    private final ClusterClassLoader cluster;
    private final Watchdog watchdog;
    private final Result result;

    private JarCheck(Jar jar, Collection<String> trusted, Duration timeout, Result result) {
        this.jar = jar;
        this.trusted = new Packages(trusted);
        this.cluster =
                new ClusterClassLoader(
                        Thread.currentThread().getContextClassLoader(), this.trusted);
        this.watchdog = new Watchdog(timeout);
        this.result = result;
    }

    /**
     * The thread's context class loader must have Flink, and may have the project's libraries.
     *
     * @param trusted packages that the cluster has besides Flink's, or that are never loaded
     * @param script registers the named functions, if there is one
     * @param leftAlone functions of which no instance may be made
     * @param timeout for each step that runs the user's code
     */
    public static Result of(
            Path path,
            int javaVersion,
            Collection<String> trusted,
            @Nullable Path script,
            Set<String> leftAlone,
            Duration timeout) {
        Result result = new Result(Result.Of.JAR, String.valueOf(path.getFileName()));
        result.holds("loads as on a cluster");
        return result.filledBy(
                () -> {
                    try (Jar jar = new Jar(path, javaVersion)) {
                        new JarCheck(jar, trusted, timeout, result).run(script, leftAlone);
                    } catch (IOException e) {
                        throw new UncheckedIOException("Cannot check " + path + ": " + e, e);
                    }
                });
    }

    /** A problem with the jar, of which there may be several of one name. */
    static Finding problem(String name, String headline, String fix) {
        return new Finding(name, headline).ranked(Grade.WRONG).note(fix);
    }

    /** Each stage would report the faults of the one before it again, less clearly. */
    private void run(@Nullable Path script, Set<String> leftAlone) throws IOException {
        UnwantedClasses unwanted = new UnwantedClasses(jar, trusted);
        unwanted.bundledFlink(cluster).ifPresent(result::add);
        unwanted.newerThan(jar.javaVersion()).ifPresent(result::add);
        if (!result.passes()) {
            return;
        }
        List<ClassFile> classes = jar.usersClasses();
        List<FoundFunction> found =
                FunctionFinder.among(classes, Thread.currentThread().getContextClassLoader());
        List<String> functions = found.stream().map(function -> function.name).collect(toList());
        NotGenerated.among(classes).ifPresent(result::add);
        if (functions.isEmpty() && result.passes()) {
            result.add(
                    problem(
                            "NoFunction",
                            "No class in it extends a Flink function. Is it the right jar?",
                            ""));
        }
        ProjectClasses own = new ProjectClasses(jar, cluster, functions);
        MissingClasses.in(jar, cluster, functions, own).forEach(result::add);
        new MissingMembers(jar, cluster).usedBy(functions, own).forEach(result::add);
        if (result.passes()) {
            new LostServices(jar, cluster, own, trusted).neededBy(functions).forEach(result::add);
        }
        if (result.passes()) {
            List<String> callable =
                    new ArrayList<>(
                            CallableFunctions.among(
                                    found.stream()
                                            .filter(function -> function.isSql)
                                            .map(function -> function.name)
                                            .collect(toList()),
                                    jar,
                                    trusted));
            callable.removeAll(leftAlone);
            Registration registration = new Registration(jar, cluster, leftAlone, watchdog);
            Optional<FunctionFailure> hang = watchdog.run(() -> registration.run(script, callable));
            registration.problems().forEach(result::add);
            hang.ifPresent(
                    failure ->
                            result.add(
                                    Finding.of(
                                            "RegistrationFails",
                                            "The jar",
                                            Verdict.crashed(failure),
                                            "")));
        }
    }
}
