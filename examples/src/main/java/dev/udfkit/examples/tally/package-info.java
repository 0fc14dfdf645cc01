/** Aggregates that write {@code accumulate} once, and inherit {@code retract} and {@code merge}. */
@NullMarked
package dev.udfkit.examples.tally;

import org.jspecify.annotations.NullMarked;
