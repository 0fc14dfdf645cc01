/** Runs a SQL script on an embedded Flink and prints what it does. */
@NullMarked
package dev.udfkit.examples.runner;

import org.jspecify.annotations.NullMarked;
