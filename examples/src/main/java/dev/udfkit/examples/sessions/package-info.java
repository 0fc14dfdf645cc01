/** A process table function with state and timers. Flink 1.20 cannot load it. */
@NullMarked
package dev.udfkit.examples.sessions;

import org.jspecify.annotations.NullMarked;
