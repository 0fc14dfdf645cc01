/** Predicts the SQL types that Flink derives from Java types and hints. */
@NullMarked
package dev.udfkit.processor.internal.types;

import org.jspecify.annotations.NullMarked;
