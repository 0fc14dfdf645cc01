/** Writes the Flink function for annotated methods. */
@NullMarked
package dev.udfkit.processor.internal.generator;

import org.jspecify.annotations.NullMarked;
