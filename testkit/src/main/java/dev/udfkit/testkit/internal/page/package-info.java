/** Writes results as {@code report.html} and {@code junit.xml}. */
@NullMarked
package dev.udfkit.testkit.internal.page;

import org.jspecify.annotations.NullMarked;
