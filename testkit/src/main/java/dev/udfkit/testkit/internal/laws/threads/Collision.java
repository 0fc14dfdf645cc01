package dev.udfkit.testkit.internal.laws.threads;

import dev.udfkit.testkit.internal.code.Site;

/**
 * Two threads have stood at once before a write to the same object, of a class that is not safe for
 * that. Whatever guards it, one of them would have had to wait.
 */
public final class Collision {
    public final String type;
    public final Site first;
    public final Site second;

    Collision(Object object, Site first, Site second) {
        this.type = Sharing.nameOf(object);
        this.first = first;
        this.second = second;
    }
}
