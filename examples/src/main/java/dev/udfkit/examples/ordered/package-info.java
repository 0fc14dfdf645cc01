/** Aggregates on ordered state. Each one retracts and merges without a line of its own for that. */
@NullMarked
package dev.udfkit.examples.ordered;

import org.jspecify.annotations.NullMarked;
