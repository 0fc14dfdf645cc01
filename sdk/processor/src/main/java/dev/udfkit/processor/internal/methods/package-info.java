/** Reads methods with {@code @SqlFunction}, and says why one cannot be a function. */
@NullMarked
package dev.udfkit.processor.internal.methods;

import org.jspecify.annotations.NullMarked;
