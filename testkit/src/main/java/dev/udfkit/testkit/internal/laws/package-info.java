/** The laws, one class each, and which of them a failure belongs to. */
@NullMarked
package dev.udfkit.testkit.internal.laws;

import org.jspecify.annotations.NullMarked;
