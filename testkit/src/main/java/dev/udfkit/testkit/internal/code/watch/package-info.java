/** Reads a function's own code, and runs a copy of it that reports each access and call. */
@NullMarked
package dev.udfkit.testkit.internal.code.watch;

import org.jspecify.annotations.NullMarked;
