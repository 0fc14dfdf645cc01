package dev.udfkit.testkit.internal.laws.environment;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.code.CopyLoader;
import dev.udfkit.testkit.internal.code.OwnCode;
import dev.udfkit.testkit.internal.code.Rewriter;
import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.SerializedOverload;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.io.IOException;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Scenarios for another JVM to run, with all that it needs. Values travel in Flink's formats. */
final class MachineRequest implements Serializable {
    /** These meet Flink's classes in signatures, so there must be one of each. */
    private static final Pattern NOT_COPIED =
            Pattern.compile(
                    "org\\.(slf4j|apache\\.logging|codehaus|w3c|xml|roaringbitmap)\\.|com\\.(esotericsoftware|sun)\\.");

    private final SerializedOverload overload;
    private final Instant clock;
    private final URL[] classPath;

    /** By scenario, row and argument. */
    private final List<List<List<byte[]>>> scenarios = new ArrayList<>();

    MachineRequest(Session<?> session, List<Scenario> toRun, Instant clock) {
        this.overload = new SerializedOverload(session.target(), session.options());
        this.clock = clock;
        this.classPath =
                OtherJvm.urlsOf(session.target().subject().classLoader()).toArray(URL[]::new);
        List<ConvertedType> types = session.signature().arguments();
        for (Scenario scenario : toRun) {
            scenarios.add(
                    scenario.addedRows().stream()
                            .map(
                                    row ->
                                            IntStream.range(0, types.size())
                                                    .mapToObj(
                                                            i -> types.get(i).serialize(row.get(i)))
                                                    .collect(toList()))
                            .collect(toList()));
        }
    }

    /** Runs on new copies of the function's classes and its libraries, which read the clock. */
    MachineReply run() throws IOException {
        MachineReply reply = new MachineReply();
        Watchdog watchdog = new Watchdog(overload.options().callTimeout());
        ShiftedClock.startAt(clock);
        try (URLClassLoader files =
                new URLClassLoader(classPath, MachineRequest.class.getClassLoader())) {
            ClassLoader loader = new OnShiftedClock(files);
            Thread.currentThread().setContextClassLoader(loader);
            watchdog.run(() -> answer(overload.unpack(loader, watchdog), reply))
                    .ifPresent(reply::fail);
        } catch (FunctionFailure failure) {
            reply.fail(failure);
        }
        return reply;
    }

    private void answer(Target target, MachineReply reply) {
        List<ConvertedType> types = target.signature().arguments();
        Session<?> session = Session.of(target, overload.options(), List.of());
        try {
            session.shared();
            for (List<List<byte[]>> rows : scenarios) {
                Scenario scenario =
                        Scenario.inserting(
                                rows.stream().map(row -> read(row, types)).collect(toList()));
                try {
                    reply.add(session.plain(scenario), target);
                } catch (FunctionFailure failure) {
                    reply.addThrown(failure.thrown());
                }
            }
        } finally {
            session.renew();
        }
    }

    private static Struct read(List<byte[]> row, List<ConvertedType> types) {
        return new Struct(
                IntStream.range(0, types.size())
                        .mapToObj(i -> types.get(i).deserialize(row.get(i)))
                        .collect(toList()));
    }

    private static final class OnShiftedClock extends CopyLoader {
        OnShiftedClock(ClassLoader files) {
            super(files);
        }

        @Override
        protected Optional<byte[]> fileOf(String className) {
            return OwnCode.isPlatform(className) || NOT_COPIED.matcher(className).lookingAt()
                    ? Optional.empty()
                    : ClassFile.find(getParent(), className)
                            .map(file -> Rewriter.rewrite(file, ShiftedClock::install));
        }
    }
}
