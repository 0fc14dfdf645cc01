package dev.udfkit.testkit.internal.sandbox;

import dev.udfkit.testkit.internal.cluster.TableOutput;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.types.RowKind;

/**
 * What a table's options tell of its real connector, so that Flink plans the stand-in as it would
 * plan the original. A connector that is not known here is taken to allow everything.
 */
public final class Connector {
    private static final Set<String> INSERT_FORMATS =
            Set.of("json", "csv", "raw", "avro", "avro-confluent", "protobuf", "parquet", "orc");
    private static final Set<String> CHANGE_FORMATS =
            Set.of(
                    "debezium-json",
                    "debezium-avro-confluent",
                    "canal-json",
                    "maxwell-json",
                    "ogg-json");
    private static final ChangelogMode UPSERTS =
            ChangelogMode.newBuilder()
                    .addContainedKind(RowKind.UPDATE_AFTER)
                    .addContainedKind(RowKind.DELETE)
                    .build();
    private static final ChangelogMode INSERTS_AND_UPSERTS =
            ChangelogMode.newBuilder()
                    .addContainedKind(RowKind.INSERT)
                    .addContainedKind(RowKind.UPDATE_AFTER)
                    .addContainedKind(RowKind.DELETE)
                    .build();

    final String name;
    private final String format;
    private final boolean hasKey;

    Connector(ResolvedCatalogTable table) {
        Map<String, String> options = table.getOptions();
        name = options.getOrDefault("connector", "");
        format =
                name.equals("kafka") || name.equals("filesystem")
                        ? options.getOrDefault("format", options.getOrDefault("value.format", ""))
                        : "";
        hasKey = table.getResolvedSchema().getPrimaryKey().isPresent();
    }

    /** Whether a row that is read replaces the one with its key. */
    public boolean readsUpserts() {
        return name.equals("upsert-kafka") && hasKey;
    }

    /** Whether a row that is written replaces the one with its key. */
    public boolean writesUpserts() {
        return hasKey
                && !name.equals("print")
                && !INSERT_FORMATS.contains(format)
                && !CHANGE_FORMATS.contains(format);
    }

    /** Kafka computes watermarks inside the source, and serves no lookups. */
    boolean isKafka() {
        return name.equals("kafka") || name.equals("upsert-kafka");
    }

    ChangelogMode produces(boolean scriptRetracts, boolean isBatch) {
        if (readsUpserts()) {
            return UPSERTS;
        }
        boolean capturesChanges = CHANGE_FORMATS.contains(format) || name.endsWith("-cdc");
        return scriptRetracts || (capturesChanges && !isBatch)
                ? ChangelogMode.all()
                : ChangelogMode.insertOnly();
    }

    /** Flink allows ON CONFLICT only for a sink that asks for upserts. */
    ChangelogMode accepts(ChangelogMode requested, boolean onConflict) {
        if (INSERT_FORMATS.contains(format)) {
            return ChangelogMode.insertOnly();
        }
        boolean asksForUpserts =
                readsUpserts() || onConflict || !requested.containsOnly(RowKind.INSERT);
        return writesUpserts() && asksForUpserts
                ? INSERTS_AND_UPSERTS
                : TableOutput.everyChange(requested);
    }
}
