/** Flink's plans: how to force each one, what to feed it, and what must come out. */
@NullMarked
package dev.udfkit.testkit.internal.cluster.plan;

import org.jspecify.annotations.NullMarked;
