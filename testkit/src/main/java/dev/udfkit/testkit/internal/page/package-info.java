/** The verdict on each function as plain data, and {@code report.html} and {@code junit.xml}. */
@NullMarked
package dev.udfkit.testkit.internal.page;

import org.jspecify.annotations.NullMarked;
