/** The counted tree that keeps values in order, in pages of state. */
@NullMarked
package dev.udfkit.sdk.internal.tree;

import org.jspecify.annotations.NullMarked;
