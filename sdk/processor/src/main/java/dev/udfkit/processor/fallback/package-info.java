/**
 * The way into compilers that start no plugin. The plugin hides this package from the others, so it
 * holds the annotation processor alone.
 */
@NullMarked
package dev.udfkit.processor.fallback;

import org.jspecify.annotations.NullMarked;
