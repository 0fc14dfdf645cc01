/** A count of values of any type, for use in windows. */
@NullMarked
package dev.udfkit.examples.windows;

import org.jspecify.annotations.NullMarked;
