/** What a function from a method costs, against the same one written by hand. */
@NullMarked
package dev.udfkit.benchmarks.methods;

import org.jspecify.annotations.NullMarked;
