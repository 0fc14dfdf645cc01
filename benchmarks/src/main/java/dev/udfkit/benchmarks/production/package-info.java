/** What the laws about production add to a default run. */
@NullMarked
package dev.udfkit.benchmarks.production;

import org.jspecify.annotations.NullMarked;
