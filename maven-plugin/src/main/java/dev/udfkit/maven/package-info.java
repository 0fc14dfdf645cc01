/**
 * The goals of udfkit-maven-plugin. They work out class paths, and leave the rest to udfkit-runner.
 */
@NullMarked
package dev.udfkit.maven;

import org.jspecify.annotations.NullMarked;
