/** Checks of declarations. They run before any class file is written. */
@NullMarked
package dev.udfkit.processor.internal.checks;

import org.jspecify.annotations.NullMarked;
