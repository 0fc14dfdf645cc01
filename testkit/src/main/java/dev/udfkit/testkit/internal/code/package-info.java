/** Reads a function's bytecode, and makes copies of it that call the kit. It needs nothing else. */
@NullMarked
package dev.udfkit.testkit.internal.code;

import org.jspecify.annotations.NullMarked;
