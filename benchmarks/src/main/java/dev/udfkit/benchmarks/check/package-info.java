/** How the time of the check command grows with the number of functions. */
@NullMarked
package dev.udfkit.benchmarks.check;

import org.jspecify.annotations.NullMarked;
