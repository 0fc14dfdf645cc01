/** One whole check of a function, from its settings to its result. */
@NullMarked
package dev.udfkit.testkit.internal.check;

import org.jspecify.annotations.NullMarked;
