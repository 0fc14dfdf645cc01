/** How compilers start the checker. They find both ways through service files. */
@NullMarked
package dev.udfkit.processor;

import org.jspecify.annotations.NullMarked;
