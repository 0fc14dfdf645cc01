/** Functions from plain methods: a fee, a parser with dead letters, a generic one and a lookup. */
@NullMarked
package dev.udfkit.examples.payments;

import org.jspecify.annotations.NullMarked;
