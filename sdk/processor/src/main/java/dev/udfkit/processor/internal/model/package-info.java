/** A function class as Flink's reflection will see it, read from the compiler's mirrors. */
@NullMarked
package dev.udfkit.processor.internal.model;

import org.jspecify.annotations.NullMarked;
