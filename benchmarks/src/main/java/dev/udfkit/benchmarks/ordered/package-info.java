/** Measures ordered state against Flink's built-ins, and the base classes against Flink's own. */
@NullMarked
package dev.udfkit.benchmarks.ordered;

import org.jspecify.annotations.NullMarked;
