/** The rows that a test has written out, and their paths in memory. */
@NullMarked
package dev.udfkit.testkit.internal.laws.example;

import org.jspecify.annotations.NullMarked;
