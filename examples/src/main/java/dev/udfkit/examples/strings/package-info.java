/** Scalar and table functions. */
@NullMarked
package dev.udfkit.examples.strings;

import org.jspecify.annotations.NullMarked;
