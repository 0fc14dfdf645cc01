/** Flink SQL functions and pipelines to copy, one package for each example. */
@NullMarked
package dev.udfkit.examples;

import org.jspecify.annotations.NullMarked;
