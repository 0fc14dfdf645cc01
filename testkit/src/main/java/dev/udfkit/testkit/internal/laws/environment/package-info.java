/** What a function takes from the JVM that it runs in: zone, clock, locale and charset. */
@NullMarked
package dev.udfkit.testkit.internal.laws.environment;

import org.jspecify.annotations.NullMarked;
