/**
 * Records the state of a released aggregate in a file, and checks that later versions can read it.
 */
@NullMarked
package dev.udfkit.testkit.internal.laws.upgrade;

import org.jspecify.annotations.NullMarked;
