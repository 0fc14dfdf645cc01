package dev.udfkit.testkit.internal.laws.environment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ChildJvm;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/**
 * A JVM with another default time zone, which runs functions for this one. Changing the zone here
 * would disturb every test that runs at the same time, and libraries would remember it. It starts
 * on first use, talks over its standard streams, and ends with this JVM.
 */
public final class OtherJvm {
    private static final Pattern INHERITED_OPTION =
            Pattern.compile(
                    "--add-(opens|exports)=|--enable-|-Xss|-Xmx|-D(?!user\\.timezone|com\\.sun\\.management|java\\.class\\.path)");

    /** By zone. */
    private static final Map<String, OtherJvm> RUNNING = new HashMap<>();

    private final Process process;

    private OtherJvm(String zone) throws IOException {
        List<String> options =
                new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        options.removeIf(option -> !INHERITED_OPTION.matcher(option).lookingAt());
        options.addAll(
                List.of(
                        "-XX:+IgnoreUnrecognizedVMOptions",
                        "-Xms16m",
                        "-Xlog:disable",
                        "-Duser.timezone=" + zone));
        ProcessBuilder builder =
                ChildJvm.of(options, classPath(), OtherJvm.class)
                        .redirectError(ProcessBuilder.Redirect.DISCARD);
        // They may name an agent or a debugger's port. Their other options are inherited above.
        builder.environment()
                .keySet()
                .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        process = builder.start();
    }

    /** The other JVM's side. After a failure, which may be a call that hangs, it ends. */
    public static void main(String[] arguments) {
        PrintStream parent = System.out;
        System.setOut(System.err);
        try {
            MachineReply reply;
            do {
                reply = ((MachineRequest) new ObjectInputStream(System.in).readObject()).run();
                write(reply, parent);
            } while (!reply.hasFailed());
        } catch (IOException | ClassNotFoundException parentHasEnded) {
            // There is nobody left to tell.
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    /**
     * For each machine and scenario the plain result, or {@link Verbatim} where the function threw.
     *
     * @throws IOException if the function does not run there
     */
    public static synchronized List<List<@Nullable Object>> run(
            Session<?> session, List<Scenario> scenarios, List<Machine> machines)
            throws IOException {
        try {
            for (Machine machine : machines) {
                if (!RUNNING.containsKey(machine.zone)) {
                    RUNNING.put(machine.zone, new OtherJvm(machine.zone));
                }
            }
            List<List<@Nullable Object>> answers = new ArrayList<>();
            // Two JVMs work at once, but a pipe holds only so much, so each gets one request.
            boolean atOnce =
                    machines.stream().map(machine -> machine.zone).distinct().count()
                            == machines.size();
            for (List<Machine> batch :
                    atOnce
                            ? List.of(machines)
                            : machines.stream().map(List::of).collect(toList())) {
                for (Machine machine : batch) {
                    write(
                            new MachineRequest(session, scenarios, machine.clock),
                            processOf(machine).getOutputStream());
                }
                for (Machine machine : batch) {
                    answers.add(
                            ((MachineReply)
                                            new ObjectInputStream(
                                                            processOf(machine).getInputStream())
                                                    .readObject())
                                    .read(session.target()));
                }
            }
            return answers;
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            RUNNING.values().forEach(jvm -> jvm.process.destroyForcibly());
            RUNNING.clear();
            throw e instanceof IOException && e.getMessage() != null
                    ? (IOException) e
                    : new IOException(e);
        }
    }

    /** What the loader and its parents add to the class path. */
    static Stream<URL> urlsOf(@Nullable ClassLoader loader) {
        return loader == null
                ? Stream.empty()
                : Stream.concat(
                        urlsOf(loader.getParent()),
                        loader instanceof URLClassLoader
                                ? Arrays.stream(((URLClassLoader) loader).getURLs())
                                : Stream.empty());
    }

    private static Process processOf(Machine machine) {
        return requireNonNull(RUNNING.get(machine.zone)).process;
    }

    private static String classPath() {
        return Stream.concat(
                        urlsOf(OtherJvm.class.getClassLoader())
                                .map(FileUtils::toFile)
                                .filter(Objects::nonNull)
                                .map(File::getPath),
                        Stream.of("java.class.path", "jdk.module.path")
                                .map(System::getProperty)
                                .filter(Objects::nonNull))
                .collect(joining(File.pathSeparator));
    }

    private static void write(Serializable message, OutputStream pipe) throws IOException {
        pipe.write(InstantiationUtil.serializeObject(message));
        pipe.flush();
    }
}
