package dev.udfkit.testkit.internal.sql.query;

import dev.udfkit.testkit.internal.core.value.ValueText;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import dev.udfkit.testkit.internal.sql.sandbox.Feed;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import dev.udfkit.testkit.internal.sql.sandbox.Sandbox;
import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import dev.udfkit.testkit.internal.sql.script.Variables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.table.operations.ddl.CreateViewOperation;
import org.apache.flink.table.operations.ddl.DropTableOperation;

/** Follows a script's tables: which the test has scripted, and which jobs have written them. */
final class TableFlow implements Feed {
    private final Fixture fixture;
    private final Map<ObjectIdentifier, List<SqlJob>> writers = new LinkedHashMap<>();
    private final Set<ObjectIdentifier> dropped = new HashSet<>();
    private final Set<ObjectIdentifier> known = new HashSet<>();
    private final Map<ScriptedTable, ObjectIdentifier> readAs = new HashMap<>();
    private final Set<String> assumptions = new LinkedHashSet<>();

    TableFlow(Fixture fixture) {
        this.fixture = fixture;
    }

    /** Every table that the script writes, with its writers. A later DROP changes nothing here. */
    Map<ObjectIdentifier, List<SqlJob>> sinks() {
        return writers;
    }

    /** What the stand-ins have taken for granted, where they may differ from the real connector. */
    Set<String> assumptions() {
        return assumptions;
    }

    /** In a query, what looks like a placeholder may be meant as text. */
    void notePlaceholder(SqlStatement statement) {
        Variables.firstIn(statement.text())
                .ifPresent(
                        name ->
                                assumptions.add(
                                        "udfkit has no value for ${"
                                                + name
                                                + "} in "
                                                + statement.place()
                                                + ", and took it as text. Give one with sql.withVariable(...)."));
    }

    boolean hasRows(ObjectIdentifier table) {
        return fixture.scriptOf(table).isPresent() || !writersOf(table).isEmpty();
    }

    void noteDefinition(Operation operation, SqlStatement statement) {
        if (operation instanceof DropTableOperation) {
            dropped.add(((DropTableOperation) operation).getTableIdentifier());
        } else if (operation instanceof CreateTableOperation) {
            known.add(((CreateTableOperation) operation).getTableIdentifier());
        } else if (operation instanceof CreateViewOperation) {
            ObjectIdentifier view = ((CreateViewOperation) operation).getViewIdentifier();
            if (fixture.scriptOf(view).isPresent()) {
                throw new Mistake(
                        "queries.md#tables",
                        "The test scripts "
                                + view.getObjectName()
                                + ", but that is a view in "
                                + statement.place()
                                + ". Script the tables that it reads.");
            }
        }
    }

    /** Gives a job its sources, and makes it a writer of its sinks. */
    void connect(SqlJob job, Sandbox session) {
        job.tables.read().forEach(table -> known.add(table.id));
        for (DeclaredTable table : job.tables.read()) {
            table.connector
                    .assumptionOfSource(job.tables.scanned.contains(table) && retracts(table))
                    .ifPresent(assumptions::add);
            job.sources.put(
                    table,
                    new Source(
                            table,
                            TableName.among(table.id, known),
                            fixture.scriptOf(table.id).map(script -> read(script, table, session)),
                            writersOf(table.id),
                            job.isBatch() || table.connector.readsSnapshot()));
        }
        dropped.addAll(job.tables.replaced);
        for (DeclaredTable sink : job.tables.written) {
            sink.connector.assumptionOfSink().ifPresent(assumptions::add);
            if (dropped.remove(sink.id)) {
                writers.remove(sink.id);
            }
            if (!sink.isResultOfSelect()) {
                writers.computeIfAbsent(sink.id, id -> new ArrayList<>()).add(job);
            }
        }
    }

    /** A row that does not fit the test's own columns is a mistake even if nothing reads it. */
    void checkUnreadTables(Supplier<Sandbox> session) {
        for (ScriptedTable script : fixture.tables()) {
            if (!readAs.containsKey(script) && script.columns().isPresent()) {
                ResolvedSchema schema = session.get().schemaOf(script.columns().get());
                script.read(schema, schema, fixture.classLoader());
            }
        }
    }

    @Override
    public String channelId() {
        return "";
    }

    @Override
    public boolean retracts(DeclaredTable table) {
        return fixture.scriptOf(table.id).filter(ScriptedTable::retracts).isPresent();
    }

    @Override
    public boolean emitsWatermarks(DeclaredTable table) {
        return fixture.scriptOf(table.id).filter(ScriptedTable::hasWatermarks).isPresent();
    }

    private List<SqlJob> writersOf(ObjectIdentifier table) {
        return dropped.contains(table) ? List.of() : writers.getOrDefault(table, List.of());
    }

    private List<TableStep> read(ScriptedTable script, DeclaredTable table, Sandbox session) {
        ObjectIdentifier other = readAs.put(script, table.id);
        if (other != null && !other.equals(table.id) && session.declares(table.id)) {
            throw new Mistake(
                    "queries.md#tables",
                    String.format(
                            "The SQL reads two tables named %s. Say which one the test scripts: %s or %s.",
                            script.name,
                            ValueText.of(TableName.among(other, known)),
                            ValueText.of(TableName.among(table.id, known))));
        }
        ResolvedSchema given = script.columns().map(session::schemaOf).orElse(table.schema);
        ColumnAgreement.require(table, given);
        return script.read(table.schema, given, fixture.classLoader());
    }
}
