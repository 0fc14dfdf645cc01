/** The text of failures and summaries. */
@NullMarked
package dev.udfkit.testkit.internal.core.text;

import org.jspecify.annotations.NullMarked;
