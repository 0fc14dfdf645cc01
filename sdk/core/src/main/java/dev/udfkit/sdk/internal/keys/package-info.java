/** Values as bytes that sort as the values do. No API, but savepoints hold the bytes. */
@NullMarked
package dev.udfkit.sdk.internal.keys;

import org.jspecify.annotations.NullMarked;
