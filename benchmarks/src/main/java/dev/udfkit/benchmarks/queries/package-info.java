/** The costs of testing whole queries. */
@NullMarked
package dev.udfkit.benchmarks.queries;

import org.jspecify.annotations.NullMarked;
