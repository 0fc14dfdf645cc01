/** A copy of a function's classes that tells what its code does. */
@NullMarked
package dev.udfkit.testkit.internal.code.probe;

import org.jspecify.annotations.NullMarked;
