/** Runs the checks inside a compiler. Nothing under {@code internal} is a stable API. */
@NullMarked
package dev.udfkit.processor.internal;

import org.jspecify.annotations.NullMarked;
