/** The checks of classes with {@code @SqlFunction}. */
@NullMarked
package dev.udfkit.processor.internal.named;

import org.jspecify.annotations.NullMarked;
