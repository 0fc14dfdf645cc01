/** What the packages of the sdk share. No API. */
@NullMarked
package dev.udfkit.sdk.internal;

import org.jspecify.annotations.NullMarked;
