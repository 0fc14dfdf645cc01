package dev.udfkit.testkit.internal.watch;

/** A function's project as a new job would load it, with a watcher on every access and call. */
public final class WatchedCopy extends CopyLoader {
    final FunctionCode code;
    final Watcher watcher;

    public WatchedCopy(FunctionCode code, Watcher watcher) {
        super(code.classLoader(), code::withHooks);
        this.code = code;
        this.watcher = watcher;
    }
}
