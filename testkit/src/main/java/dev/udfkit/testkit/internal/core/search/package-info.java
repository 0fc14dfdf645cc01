/** The one search through scenarios, and the one judge of what a function has done. */
@NullMarked
package dev.udfkit.testkit.internal.core.search;

import org.jspecify.annotations.NullMarked;
