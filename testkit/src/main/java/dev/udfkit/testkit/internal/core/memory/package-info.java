/** Runs a function in the test's JVM, the way that Flink's operators would. */
@NullMarked
package dev.udfkit.testkit.internal.core.memory;

import org.jspecify.annotations.NullMarked;
