package dev.udfkit.sdk;

/**
 * Marks a function whose hooks are called for NULL arguments too.
 *
 * <p>Without it the base classes follow SQL when any argument is NULL: a scalar function gives
 * NULL, a table function gives no row, and an aggregate skips the row.
 */
public interface ReceivesNulls {}
