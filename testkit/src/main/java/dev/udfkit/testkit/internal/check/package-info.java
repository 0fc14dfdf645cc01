/** Whole checks, from a test's settings to a result and its text. */
@NullMarked
package dev.udfkit.testkit.internal.check;

import org.jspecify.annotations.NullMarked;
