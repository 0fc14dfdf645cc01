/** The laws, one class each, and the search for a scenario that breaks one. */
@NullMarked
package dev.udfkit.testkit.internal.law;

import org.jspecify.annotations.NullMarked;
