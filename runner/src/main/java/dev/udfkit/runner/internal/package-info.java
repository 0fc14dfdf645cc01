/** The program that the Maven plugin starts, on the Flink that was asked for. */
@NullMarked
package dev.udfkit.runner.internal;

import org.jspecify.annotations.NullMarked;
