/** What the functions that are generated from methods call at run time. */
@NullMarked
package dev.udfkit.sdk.internal.methods;

import org.jspecify.annotations.NullMarked;
