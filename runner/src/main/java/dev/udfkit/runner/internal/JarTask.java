package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.jar.Jar;
import dev.udfkit.testkit.internal.jar.JarCheck;
import dev.udfkit.testkit.internal.page.PageEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipException;
import org.apache.commons.lang3.ClassUtils;

/** The jar check. */
final class JarTask implements Task {
    private static final String LIBRARY_HINT =
            "If the cluster's lib folder has it, name that jar with -Dudfkit.libraries.";

    private final Request request;
    private final Code code;
    private final List<String> functions;
    private final Set<String> leftAlone;

    /** Functions that must not run, or are already known to fail, are left alone. */
    JarTask(Request request, Code code, List<String> functions, Set<String> leftAlone) {
        this.request = request;
        this.code = code;
        this.functions = functions;
        this.leftAlone = leftAlone;
    }

    @Override
    public String name() {
        return code.jar().orElseThrow().getFileName().toString();
    }

    @Override
    public List<Path> classPath() {
        return code.libraries();
    }

    @Override
    public PageEntry run(ClassLoader loader) throws IOException {
        try (Jar jar = new Jar(code.jar().orElseThrow(), request.javaVersion)) {
            // Shading may have moved a project's classes.
            List<String> present =
                    functions.stream().filter(jar.classNames()::contains).collect(toList());
            List<String> problems =
                    new JarCheck(jar, present, packagesOnCluster()).problems(null, leftAlone);
            return PageEntry.ofJar(
                    name(), problems.stream().map(JarTask::withHint).collect(toList()));
        }
    }

    @Override
    public PageEntry blank() {
        return PageEntry.ofJar(name());
    }

    private Set<String> packagesOnCluster() throws IOException {
        Set<String> packages = new TreeSet<>();
        for (Path path : request.clusterLibraries()) {
            try (Jar library = new Jar(path, request.javaVersion)) {
                library.classNames().stream()
                        .map(ClassUtils::getPackageName)
                        .forEach(packages::add);
            } catch (ZipException e) {
                throw new IOException(path + ", which udfkit.libraries names, is not a jar.", e);
            }
        }
        return packages;
    }

    private static String withHint(String problem) {
        return problem.startsWith("[MissingClass]") ? problem + "\n\n" + LIBRARY_HINT : problem;
    }
}
