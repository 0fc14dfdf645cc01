/**
 * SQL values as immutable Java objects that compare by content, called plain values.
 *
 * <p>A plain value is {@code null}, an object of the type's default Java class, a {@code List} for
 * an ARRAY, a {@code Map} for a MAP or MULTISET, or one of {@code Bytes}, {@code Struct} and {@code
 * Opaque}. Scenarios hold plain values, so nothing that a function does can change them.
 */
@NullMarked
package dev.udfkit.testkit.internal.core.value;

import org.jspecify.annotations.NullMarked;
