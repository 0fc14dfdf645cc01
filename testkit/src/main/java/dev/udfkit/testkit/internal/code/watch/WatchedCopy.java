package dev.udfkit.testkit.internal.code.watch;

import dev.udfkit.testkit.internal.code.probe.CopyLoader;
import java.util.Optional;

/** A function's project as a new job would load it, with a watcher on every access and call. */
public final class WatchedCopy extends CopyLoader {
    final FunctionCode code;
    final Watcher watcher;

    public WatchedCopy(FunctionCode code, Watcher watcher) {
        super(code.classLoader());
        this.code = code;
        this.watcher = watcher;
    }

    @Override
    protected Optional<byte[]> fileOf(String className) {
        return code.withHooks(className);
    }
}
