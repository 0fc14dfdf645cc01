/** An aggregate that retracts and merges. */
@NullMarked
package dev.udfkit.examples.weighted;

import org.jspecify.annotations.NullMarked;
