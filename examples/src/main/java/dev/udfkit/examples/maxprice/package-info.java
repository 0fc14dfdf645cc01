/** The smallest aggregate. */
@NullMarked
package dev.udfkit.examples.maxprice;

import org.jspecify.annotations.NullMarked;
