package dev.udfkit.testkit.internal.sql.sandbox;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.operations.Operation;

/** The tables of one job. It fills as Flink plans the job. */
public final class TableUse {
    public final Set<DeclaredTable> scanned = new LinkedHashSet<>();
    public final Set<DeclaredTable> lookedUp = new LinkedHashSet<>();
    public final Set<DeclaredTable> written = new LinkedHashSet<>();

    /** The sink of each INSERT, in the order of the statements. */
    public final List<ObjectIdentifier> targets = new ArrayList<>();

    public final Set<ObjectIdentifier> overwritten = new HashSet<>();

    /** The tables of a REPLACE TABLE AS, which lose their earlier rows. */
    public final Set<ObjectIdentifier> replaced = new HashSet<>();

    /** What a CREATE or REPLACE TABLE AS has done to the catalog. */
    public final List<Operation> definitions = new ArrayList<>();

    /** The sinks of an INSERT that says ON CONFLICT. */
    final Set<ObjectIdentifier> resolvingConflicts = new HashSet<>();

    public Set<DeclaredTable> read() {
        Set<DeclaredTable> read = new LinkedHashSet<>(scanned);
        read.addAll(lookedUp);
        return read;
    }
}
