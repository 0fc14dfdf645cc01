/**
 * Checks of a whole query beyond its result: its laws under disruption, and the state it leaves.
 */
@NullMarked
package dev.udfkit.testkit.internal.sql.laws;

import org.jspecify.annotations.NullMarked;
