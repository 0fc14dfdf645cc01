/** Instances on threads of their own: in a chosen interleaving, and with what they leave behind. */
@NullMarked
package dev.udfkit.testkit.internal.laws.threads;

import org.jspecify.annotations.NullMarked;
