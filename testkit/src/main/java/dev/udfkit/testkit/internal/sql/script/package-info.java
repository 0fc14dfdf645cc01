/** Cuts SQL text into statements. It needs nothing but the JDK. */
@NullMarked
package dev.udfkit.testkit.internal.sql.script;

import org.jspecify.annotations.NullMarked;
