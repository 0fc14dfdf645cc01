/** What the testkit's laws and cluster plans cost, and whether a long run leaks. */
@NullMarked
package dev.udfkit.benchmarks.testkit;

import org.jspecify.annotations.NullMarked;
