/** Searches a probed copy of the function for the inputs that reach its code. */
@NullMarked
package dev.udfkit.testkit.internal.inputs;

import org.jspecify.annotations.NullMarked;
