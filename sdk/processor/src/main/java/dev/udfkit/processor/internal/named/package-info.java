/**
 * What {@code @SqlFunction} asks of the compiler: its checks, and the index that a module reads.
 */
@NullMarked
package dev.udfkit.processor.internal.named;

import org.jspecify.annotations.NullMarked;
