package dev.udfkit.testkit.internal.command;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.core.flink.ChildJvm;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.result.Setting;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.jar.FoundFunction;
import dev.udfkit.testkit.internal.jar.FunctionFinder;
import dev.udfkit.testkit.internal.jar.Jar;
import dev.udfkit.testkit.internal.jar.JarCheck;
import dev.udfkit.testkit.internal.jar.MissingClasses;
import dev.udfkit.testkit.internal.jar.NotGenerated;
import dev.udfkit.testkit.internal.page.ReportPage;
import dev.udfkit.testkit.internal.page.SourceFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.zip.ZipException;
import org.apache.commons.lang3.ClassUtils;

/** All that the check command asks of the testkit. */
public final class Testkit {
    private static final String LIBRARY_HINT =
            "If the cluster's lib folder has it, name that jar with -Dudfkit.libraries.";

    private Testkit() {}

    /** Throws {@link IllegalArgumentException} if a system property of the testkit's is wrong. */
    public static void requireValidProperties() {
        Seed.current();
        Seed.scenarios(1);
    }

    /** See {@link ReportPage#prepare}. */
    public static void prepareReports(Path folder) throws IOException {
        ReportPage.prepare(folder);
    }

    /**
     * The functions in a jar or a folder. It loads no class.
     *
     * @throws IllegalArgumentException if a class is damaged, or a method has no generated function
     */
    public static List<FoundFunction> find(Path code, ClassLoader libraries) throws IOException {
        List<ClassFile> classes = FunctionFinder.classesIn(code);
        NotGenerated.among(classes)
                .ifPresent(
                        finding -> {
                            throw new IllegalArgumentException(finding.toString());
                        });
        return FunctionFinder.among(classes, libraries);
    }

    /** Starts a JVM in which the checks below can run. The class path picks its Flink. */
    public static ProcessBuilder newJvm(
            List<String> options, String classPath, Class<?> main, String... arguments) {
        return ChildJvm.of(options, classPath, main, arguments);
    }

    /**
     * Checks a function's laws, with no test to say what it is meant to do.
     *
     * @param isAllowed whether it runs even if it acts outside the JVM
     * @param siblings the functions whose results may serve it as samples
     */
    public static Result checkFunction(
            FoundFunction function,
            ClassLoader loader,
            boolean isAllowed,
            CommandOptions options,
            List<Setting> settings,
            List<String> siblings) {
        return new UntestedFunction(function, isAllowed, options, settings, siblings).check(loader);
    }

    /**
     * Writes the state of a released function, if it has any, for {@link #compareFunction} on
     * another Flink.
     */
    public static Result recordFunction(
            FoundFunction function,
            ClassLoader loader,
            boolean isAllowed,
            CommandOptions options,
            List<Setting> settings,
            Path stateFile) {
        return new ReleasedFunction(
                        function,
                        new UntestedFunction(function, isAllowed, options, settings, List.of()))
                .record(loader, stateFile);
    }

    /**
     * How a function differs from its released version.
     *
     * @param loaders of the function, and of its released version
     * @param flink that of the released version, which has written the file. Empty if it is this
     *     one.
     */
    public static Result compareFunction(
            FoundFunction function,
            FoundFunction released,
            List<ClassLoader> loaders,
            boolean isAllowed,
            CommandOptions options,
            List<Setting> settings,
            String flink,
            Path stateFile) {
        return new ReleasedFunction(
                        function,
                        new UntestedFunction(function, isAllowed, options, settings, List.of()))
                .compare(loaders.get(0), released, loaders.get(1), flink, stateFile);
    }

    /**
     * Throws {@link IllegalArgumentException} if there is no such setting, or its arguments do not
     * fit.
     */
    public static void requireValid(Setting setting) {
        FunctionSettings.apply(Options.NONE, setting);
    }

    /**
     * Loads a jar as a cluster would.
     *
     * @param onCluster the jars that the cluster has besides Flink's
     * @param leftAlone functions of which no instance may be made
     */
    public static Result checkJar(
            Path jar,
            int javaVersion,
            List<Path> onCluster,
            Set<String> leftAlone,
            CommandOptions options)
            throws IOException {
        Set<String> packages = new TreeSet<>();
        for (Path path : onCluster) {
            try (Jar library = new Jar(path, javaVersion)) {
                library.classNames().stream()
                        .map(ClassUtils::getPackageName)
                        .forEach(packages::add);
            } catch (ZipException e) {
                throw new IOException(path + ", which udfkit.libraries names, is not a jar.", e);
            }
        }
        Result result =
                JarCheck.of(jar, javaVersion, packages, null, leftAlone, options.callTimeout());
        result.failures().stream()
                .filter(finding -> finding.trial().equals(MissingClasses.NAME))
                .forEach(finding -> finding.note(LIBRARY_HINT));
        return result;
    }

    /**
     * Writes the reports, prints their summary, and returns whether the build may go on.
     *
     * @param released what it was compared with, or else empty
     * @param sources the folders and jars that may hold the sources of a result's function
     * @param failOn the mildest grade that fails the build
     */
    public static boolean report(
            String title,
            String released,
            List<Result> results,
            Function<Result, List<Path>> sources,
            Path folder,
            Grade failOn,
            Terminal terminal)
            throws IOException {
        ReportPage page =
                new ReportPage(title, results, sources.andThen(SourceFiles::new), true)
                        .comparedWith(released);
        page.write(folder);
        return new TerminalSummary(page, failOn, terminal).print(folder.resolve(ReportPage.HTML));
    }
}
