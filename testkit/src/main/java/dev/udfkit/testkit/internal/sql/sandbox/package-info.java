/**
 * A Flink session in which a production file runs and reaches nothing that it names. Flink can
 * discover no connector, format or catalog in it, and sees only those settings that shape results.
 */
@NullMarked
package dev.udfkit.testkit.internal.sql.sandbox;

import org.jspecify.annotations.NullMarked;
