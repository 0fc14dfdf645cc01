package dev.udfkit.testkit.internal.code.watch;

import dev.udfkit.testkit.internal.code.CopyLoader;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.Rewriter;
import dev.udfkit.testkit.internal.code.Site;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A function's project as a new job would load it, with a watcher on every access and call. */
public final class WatchedCopy extends CopyLoader {
    /** A law makes many copies of one function, so its classes are rewritten once. */
    private static final ClassValue<Rewritten> REWRITTEN =
            new ClassValue<>() {
                @Override
                protected Rewritten computeValue(Class<?> function) {
                    return new Rewritten(FunctionCode.of(function));
                }
            };

    final Watcher watcher;
    private final Rewritten classes;

    public WatchedCopy(Class<?> function, Watcher watcher) {
        super(function.getClassLoader());
        this.classes = REWRITTEN.get(function);
        this.watcher = watcher;
    }

    Site site(int number) {
        return classes.writer.site(number);
    }

    @Override
    protected Optional<byte[]> fileOf(String className) {
        return classes.fileOf(className);
    }

    private static final class Rewritten {
        final WatchWriter writer = new WatchWriter();
        private final FunctionCode code;
        private final Map<String, Optional<byte[]>> files = new HashMap<>();

        Rewritten(FunctionCode code) {
            this.code = code;
        }

        synchronized Optional<byte[]> fileOf(String className) {
            return files.computeIfAbsent(
                    className,
                    name ->
                            code.fileToCopy(name)
                                    .map(
                                            file ->
                                                    code.isOwn(name)
                                                            ? Rewriter.rewrite(file, writer)
                                                            : file.bytes()));
        }
    }
}
