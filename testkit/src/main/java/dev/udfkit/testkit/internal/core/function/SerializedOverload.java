package dev.udfkit.testkit.internal.core.function;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.Signature;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** One overload as bytes, to be run under another class loader or in another JVM. */
public final class SerializedOverload implements Serializable {
    private final FunctionKind kind;
    private final byte[] function;

    /** The result, the arguments, and the accumulator if there is one. */
    private final byte[] types;

    /** A list with the call of a process table function, or else an empty one. */
    private final byte[] call;

    private final Map<Integer, @Nullable Object> literals;
    private final Map<String, String> jobParameters;
    private final Map<String, File> cachedFiles = new HashMap<>();
    private final Duration timeout;

    public SerializedOverload(Target target, Options options) {
        Signature signature = target.signature();
        List<DataType> all = new ArrayList<>(signature.argumentTypes());
        all.add(0, signature.result().dataType());
        if (target.kind().aggregates()) {
            all.add(signature.accumulator());
        }
        kind = target.kind();
        function = target.serialized();
        types = target.subject().serialize(all);
        call = target.subject().serialize(signature.call().stream().collect(toList()));
        literals = new HashMap<>(signature.literals());
        jobParameters = new HashMap<>(options.get(Options.JOB_PARAMETERS));
        options.get(Options.CACHED_FILES)
                .forEach((name, file) -> cachedFiles.put(name, file.toFile()));
        timeout = options.callTimeout();
    }

    /** The options that an instance needs in order to run. */
    public Options options() {
        Options options =
                Options.NONE.with(Options.JOB_PARAMETERS, jobParameters).withTimeout(timeout);
        for (Map.Entry<String, File> file : cachedFiles.entrySet()) {
            options = options.with(Options.CACHED_FILES, file.getKey(), file.getValue().toPath());
        }
        return options;
    }

    /** Throws {@link FunctionFailure} if the function does not work with those classes. */
    public Target unpack(ClassLoader loader, Watchdog watchdog) {
        return unpack(function, loader, watchdog);
    }

    /** The same overload of another instance, which is of those classes. */
    public Target unpackFor(Object instance, ClassLoader loader, Watchdog watchdog) {
        return unpack(
                watchdog.call(
                        "Java serialization",
                        null,
                        () -> InstantiationUtil.serializeObject(instance)),
                loader,
                watchdog);
    }

    private Target unpack(byte[] serialized, ClassLoader loader, Watchdog watchdog) {
        return watchdog.call(
                "its constructor",
                null,
                () -> {
                    Subject copy = Subject.copyOf(kind, serialized, loader, watchdog);
                    return copy.overload(signature(loader), copy.name());
                });
    }

    private Signature signature(ClassLoader loader) throws IOException, ClassNotFoundException {
        List<DataType> all = InstantiationUtil.deserializeObject(types, loader);
        DataType accumulator = kind.aggregates() ? all.remove(all.size() - 1) : null;
        List<ConvertedType> rest =
                all.stream().map(type -> new ConvertedType(type, loader)).collect(toList());
        List<ProcessCall> planned = InstantiationUtil.deserializeObject(call, loader);
        return planned.isEmpty()
                ? new Signature(rest.subList(1, rest.size()), rest.get(0), accumulator, literals)
                : new Signature(rest.subList(1, rest.size()), rest.get(0), planned.get(0));
    }
}
