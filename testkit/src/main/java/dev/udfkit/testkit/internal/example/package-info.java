/** Runs one example that a test has written out, in memory or on the cluster. */
@NullMarked
package dev.udfkit.testkit.internal.example;

import org.jspecify.annotations.NullMarked;
