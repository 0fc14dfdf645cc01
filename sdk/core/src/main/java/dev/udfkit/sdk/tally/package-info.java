/**
 * Aggregates made of tallies: containers that can subtract and merge. A subclass of {@link
 * dev.udfkit.sdk.tally.TallyAggregate} writes {@code accumulate} and {@code getValue}, and inherits
 * the state, retraction and merging.
 */
@NullMarked
package dev.udfkit.sdk.tally;

import org.jspecify.annotations.NullMarked;
