/** Assertions for Flink SQL functions. Start at {@code UdfAssertions}. */
@NullMarked
package dev.udfkit.testkit;

import org.jspecify.annotations.NullMarked;
