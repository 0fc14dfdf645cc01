package dev.udfkit.testkit.internal.code.watch;

import org.jspecify.annotations.Nullable;

/** What rewritten code calls. The caller's class loader tells which check it belongs to. */
public final class WatchHooks {
    private WatchHooks() {}

    public static void before(@Nullable Object[] operands, Class<?> caller, int site) {
        WatchedCopy copy = (WatchedCopy) caller.getClassLoader();
        copy.watcher.before(copy.site(site), operands);
    }

    public static void after(
            @Nullable Object result, @Nullable Object[] operands, Class<?> caller, int site) {
        if (result != null) {
            WatchedCopy copy = (WatchedCopy) caller.getClassLoader();
            copy.watcher.after(copy.site(site), operands, result);
        }
    }
}
