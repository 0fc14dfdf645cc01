/** Checks of method bodies and field initializers. They need javac's attributed trees. */
@NullMarked
package dev.udfkit.processor.internal.bodies;

import org.jspecify.annotations.NullMarked;
