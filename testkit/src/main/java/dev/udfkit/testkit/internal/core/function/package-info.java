/** The function under test: how it is validated, copied, opened and called. */
@NullMarked
package dev.udfkit.testkit.internal.core.function;

import org.jspecify.annotations.NullMarked;
