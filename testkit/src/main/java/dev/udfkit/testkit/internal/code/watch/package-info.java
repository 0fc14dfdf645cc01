/** A copy of a function's classes that reports each access and call. */
@NullMarked
package dev.udfkit.testkit.internal.code.watch;

import org.jspecify.annotations.NullMarked;
