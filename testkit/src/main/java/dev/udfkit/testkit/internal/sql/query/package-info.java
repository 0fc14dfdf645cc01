/** Runs a test's own SQL on scripted tables. */
@NullMarked
package dev.udfkit.testkit.internal.sql.query;

import org.jspecify.annotations.NullMarked;
