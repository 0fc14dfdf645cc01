package dev.udfkit.testkit.internal.code.watch;

import dev.udfkit.testkit.internal.code.Site;
import org.jspecify.annotations.Nullable;

/** Is told what a {@link WatchedCopy} does, on the thread that does it. */
public interface Watcher {
    /**
     * Comes right before the instruction.
     *
     * @param operands those that are objects, beginning with the receiver, the array or the holder
     *     of the field
     */
    void before(Site site, @Nullable Object[] operands);

    /** Comes after an instruction that has yielded an object: a field, an element or a result. */
    void after(Site site, @Nullable Object[] operands, Object result);
}
