/**
 * Flink's own operator for a process table function, planned once and run without a cluster. Flink
 * 1.20 never loads it.
 */
@NullMarked
package dev.udfkit.testkit.internal.core.flink.process;

import org.jspecify.annotations.NullMarked;
