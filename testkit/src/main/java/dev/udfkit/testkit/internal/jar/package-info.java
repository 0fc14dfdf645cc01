/** Reads a packaged jar, checks it as a cluster would load it, and describes its functions. */
@NullMarked
package dev.udfkit.testkit.internal.jar;

import org.jspecify.annotations.NullMarked;
