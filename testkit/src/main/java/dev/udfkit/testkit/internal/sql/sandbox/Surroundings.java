package dev.udfkit.testkit.internal.sql.sandbox;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.functions.UserDefinedFunction;

/** What a test has set up around a file. */
public interface Surroundings {
    ClassLoader classLoader();

    /** By their names in lower case. They take the place of the file's functions. */
    Map<String, Supplier<? extends UserDefinedFunction>> functions();

    /** The test's columns for a table, which serve if the file declares none of that name. */
    Optional<String> columnsOf(ObjectIdentifier table);

    /** The catalogs that the names of the test's tables mention. */
    Set<String> catalogs();

    /** The databases that they mention, in any catalog. */
    Set<String> databases();
}
