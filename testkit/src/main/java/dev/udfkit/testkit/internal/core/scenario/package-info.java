/** Scenarios as values: how they are generated and how a failing one is made small. */
@NullMarked
package dev.udfkit.testkit.internal.core.scenario;

import org.jspecify.annotations.NullMarked;
