/**
 * How javac starts the checker. Like the fallback for other compilers, it is found through a
 * service file.
 */
@NullMarked
package dev.udfkit.processor;

import org.jspecify.annotations.NullMarked;
