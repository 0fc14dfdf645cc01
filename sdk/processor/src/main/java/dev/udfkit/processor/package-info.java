/** The two ways a compiler starts the checker. Both are found through service files. */
@NullMarked
package dev.udfkit.processor;

import org.jspecify.annotations.NullMarked;
