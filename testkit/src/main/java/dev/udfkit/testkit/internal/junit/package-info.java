/** Keeps the testkit from harming a project that already has tests. */
@NullMarked
package dev.udfkit.testkit.internal.junit;

import org.jspecify.annotations.NullMarked;
