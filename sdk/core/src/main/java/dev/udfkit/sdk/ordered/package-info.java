/**
 * Aggregates over a group's values in order: extremes, percentiles, distinct counts, latest by time
 * and top-N. A subclass writes one method over {@link dev.udfkit.sdk.ordered.OrderedValues}, and
 * inherits the state, retraction and merging.
 *
 * <p>An argument is a {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer}, {@code Long},
 * {@code Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code
 * LocalDate}, {@code LocalTime}, {@code LocalDateTime} or {@code Instant}.
 */
@NullMarked
package dev.udfkit.sdk.ordered;

import org.jspecify.annotations.NullMarked;
