/** Races two real Flink jobs on the same rows. */
@NullMarked
package dev.udfkit.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
