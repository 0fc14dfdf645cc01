/** Keeps the testkit from harming a project that already has tests. */
@NullMarked
package dev.udfkit.testkit.internal.adoption;

import org.jspecify.annotations.NullMarked;
