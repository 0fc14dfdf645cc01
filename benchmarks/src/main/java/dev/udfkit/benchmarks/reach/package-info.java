/** What the laws' guided inputs reach, at what cost, and against a fuzzer. */
@NullMarked
package dev.udfkit.benchmarks.reach;

import org.jspecify.annotations.NullMarked;
