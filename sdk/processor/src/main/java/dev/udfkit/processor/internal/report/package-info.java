/** The catalogue of findings and the reporter that prints them. */
@NullMarked
package dev.udfkit.processor.internal.report;

import org.jspecify.annotations.NullMarked;
