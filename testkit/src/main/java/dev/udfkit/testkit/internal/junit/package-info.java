/** Where a result meets a test: the assert that throws it, and the page that tests leave. */
@NullMarked
package dev.udfkit.testkit.internal.junit;

import org.jspecify.annotations.NullMarked;
