/**
 * The only package that touches Flink's {@code @Internal} table classes. Everything here must link
 * on Flink 1.20 and 2.x alike.
 */
@NullMarked
package dev.udfkit.testkit.internal.core.flink;

import org.jspecify.annotations.NullMarked;
