package dev.udfkit.testkit.internal.jar;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.module.CoreModule;
import org.jspecify.annotations.Nullable;

/** Registers a jar's functions as users will, and prepares each of them for a query. */
final class Registration {
    private static final String MODULE_FACTORY = ".SqlFunctionModuleFactory";

    private final Jar jar;
    private final ClusterClassLoader cluster;
    private final List<NamedFunction> functions;
    private final Watchdog watchdog;
    private final List<Finding> problems = new CopyOnWriteArrayList<>();

    Registration(Jar jar, ClusterClassLoader cluster, Set<String> leftAlone, Watchdog watchdog) {
        this.jar = jar;
        this.cluster = cluster;
        this.watchdog = watchdog;
        functions = jar.namedFunctions();
        functions.removeIf(function -> leftAlone.contains(function.className));
    }

    List<Finding> problems() {
        return problems;
    }

    /** The callable functions include those that have no name. */
    void run(@Nullable Path script, List<String> callable) {
        try {
            if (script == null) {
                byClassName();
            } else {
                byScript(String.valueOf(script.getFileName()), TextFiles.read(script));
            }
            if (problems.isEmpty()) {
                byModules();
            }
            withoutNames(callable);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot check " + jar.path() + ": " + e, e);
        }
    }

    /** Without a script, system functions show whether the classes load. */
    private void byClassName() {
        if (functions.isEmpty()) {
            return;
        }
        byScript(
                "CREATE FUNCTION",
                FunctionScript.write(functions, "system", jar.path().toString()));
    }

    private void byScript(String scriptName, String script) {
        ClusterSession session = new ClusterSession(cluster);
        for (String statement : FunctionScript.read(script, jar.path().toString())) {
            attempt(statement, () -> session.execute(statement));
        }
        for (NamedFunction function : functions) {
            attempt(
                    "Calling " + function.name + " after " + scriptName,
                    () -> session.prepare(function));
        }
    }

    /** A function without a name is registered by hand, and must be as usable as the others. */
    private void withoutNames(List<String> classes) throws IOException {
        if (classes.isEmpty()) {
            return;
        }
        ClusterSession session = new ClusterSession(cluster);
        try (URLClassLoader loader = loader()) {
            for (String name : classes) {
                if (functions.stream().noneMatch(function -> function.className.equals(name))) {
                    attempt("Calling " + name, () -> session.prepare(loader.loadClass(name)));
                }
            }
        }
    }

    private void byModules() throws IOException {
        if (functions.isEmpty()) {
            return;
        }
        // Modules come after the core module, so a name that it has can only be a system function.
        Set<String> builtIn =
                CoreModule.INSTANCE.listFunctions(true).stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet());
        for (String module : moduleNames()) {
            ClusterSession session = new ClusterSession(cluster);
            String load = "LOAD MODULE " + module;
            if (!attempt(load, () -> session.loadModule(jar, module))) {
                continue;
            }
            for (NamedFunction function : functions) {
                if (!builtIn.contains(function.name.toLowerCase(Locale.ROOT))) {
                    attempt(
                            "Calling " + function.name + " after " + load,
                            () -> session.prepare(function));
                }
            }
        }
    }

    private List<String> moduleNames() throws IOException {
        List<String> names = new ArrayList<>();
        try (URLClassLoader loader = loader()) {
            for (String factory : jar.providers(Factory.class.getName())) {
                if (jar.classNames().contains(factory)
                        && jar.classFile(factory).superclass().endsWith(MODULE_FACTORY)) {
                    attempt(
                            "Creating " + factory,
                            () -> names.add(identifierOf(loader.loadClass(factory))));
                }
            }
        }
        return names;
    }

    private URLClassLoader loader() throws IOException {
        return new URLClassLoader(new URL[] {jar.path().toUri().toURL()}, cluster);
    }

    private static String identifierOf(Class<?> factory) throws ReflectiveOperationException {
        return factory.asSubclass(Factory.class).getConstructor().newInstance().factoryIdentifier();
    }

    private boolean attempt(String what, Step step) {
        try {
            return watchdog.call(
                    "the step \"" + what + "\"",
                    null,
                    () -> {
                        step.run();
                        return true;
                    });
        } catch (FunctionFailure failure) {
            String causes =
                    ExceptionUtils.getThrowableList(failure.thrown()).stream()
                            .map(cause -> "  " + cause)
                            .collect(joining("\n"));
            problems.add(JarCheck.problem("RegistrationFails", what + " fails:", causes));
            return false;
        }
    }

    private interface Step {
        void run() throws ReflectiveOperationException;
    }
}
