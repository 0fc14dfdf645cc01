/** The average temperature per sensor, from a CSV file. */
@NullMarked
package dev.udfkit.examples.sensor;

import org.jspecify.annotations.NullMarked;
