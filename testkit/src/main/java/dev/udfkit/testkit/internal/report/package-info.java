/** The text of failures and summaries. */
@NullMarked
package dev.udfkit.testkit.internal.report;

import org.jspecify.annotations.NullMarked;
