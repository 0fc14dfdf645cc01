/** Aggregates made of tallies, against their peers. */
@NullMarked
package dev.udfkit.benchmarks.tally;

import org.jspecify.annotations.NullMarked;
