/** What the checker adds to the time of a compilation. */
@NullMarked
package dev.udfkit.benchmarks.checker;

import org.jspecify.annotations.NullMarked;
