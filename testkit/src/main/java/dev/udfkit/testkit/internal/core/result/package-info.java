/** What a check has shown, from the verdict on one scenario to the whole result. It is data. */
@NullMarked
package dev.udfkit.testkit.internal.core.result;

import org.jspecify.annotations.NullMarked;
