/**
 * Base classes for Flink SQL functions. Each one declares the methods that Flink finds by
 * reflection, and leaves typed hooks that the compiler enforces.
 *
 * <p>SQL types come from the type arguments. Where those say too little, as for {@code BigDecimal}
 * or {@code Row}, put a {@link org.apache.flink.table.annotation.FunctionHint} on the class.
 */
@NullMarked
package dev.udfkit.sdk;

import org.jspecify.annotations.NullMarked;
