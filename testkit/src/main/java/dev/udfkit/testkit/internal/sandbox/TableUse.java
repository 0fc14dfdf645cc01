package dev.udfkit.testkit.internal.sandbox;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.table.catalog.ObjectIdentifier;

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

    /** Whether an INSERT says ON CONFLICT. */
    final boolean resolvesConflicts;

    TableUse(boolean resolvesConflicts) {
        this.resolvesConflicts = resolvesConflicts;
    }

    public Set<DeclaredTable> read() {
        Set<DeclaredTable> read = new LinkedHashSet<>(scanned);
        read.addAll(lookedUp);
        return read;
    }
}
