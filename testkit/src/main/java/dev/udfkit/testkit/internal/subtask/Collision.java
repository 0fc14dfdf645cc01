package dev.udfkit.testkit.internal.subtask;

import dev.udfkit.testkit.internal.watch.CodeSite;

/**
 * Two threads have stood at once before a write to the same object, of a class that is not safe for
 * that. Whatever guards it, one of them would have had to wait.
 */
public final class Collision {
    public final String type;
    public final CodeSite first;
    public final CodeSite second;

    Collision(Object object, CodeSite first, CodeSite second) {
        this.type = Sharing.nameOf(object);
        this.first = first;
        this.second = second;
    }
}
