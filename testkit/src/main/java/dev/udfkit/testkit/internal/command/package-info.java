/** The testkit as the check command sees it: {@link Testkit}, and what that takes. */
@NullMarked
package dev.udfkit.testkit.internal.command;

import org.jspecify.annotations.NullMarked;
