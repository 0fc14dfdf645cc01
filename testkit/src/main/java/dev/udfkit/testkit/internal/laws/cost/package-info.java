/** What a function costs: the size of its state, and the bytes, accesses and time for a row. */
@NullMarked
package dev.udfkit.testkit.internal.laws.cost;

import org.jspecify.annotations.NullMarked;
