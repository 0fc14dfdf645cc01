package dev.udfkit.testkit.internal.sql.sandbox;

import static dev.udfkit.testkit.internal.sql.sandbox.ConnectorKind.BLACKHOLE;
import static dev.udfkit.testkit.internal.sql.sandbox.ConnectorKind.DATAGEN;
import static dev.udfkit.testkit.internal.sql.sandbox.ConnectorKind.FILESYSTEM;
import static dev.udfkit.testkit.internal.sql.sandbox.ConnectorKind.JDBC;
import static dev.udfkit.testkit.internal.sql.sandbox.ConnectorKind.KAFKA;
import static dev.udfkit.testkit.internal.sql.sandbox.ConnectorKind.PRINT;
import static dev.udfkit.testkit.internal.sql.sandbox.ConnectorKind.UPSERT_KAFKA;

import dev.udfkit.testkit.internal.cluster.TableOutput;
import dev.udfkit.testkit.internal.sql.script.Variables;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.types.RowKind;

/**
 * What a table's options tell of its real connector, so that Flink plans the stand-in as it would
 * plan the original. What is not known here is taken to allow everything, and reported as assumed.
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

    private final String table;
    private final ResolvedCatalogTable declared;
    private final Map<String, String> options;
    private final String name;
    private final ConnectorKind kind;
    private final String format;
    private final boolean hasKey;

    Connector(String table, ResolvedCatalogTable declared) {
        this.table = table;
        this.declared = declared;
        options = declared.getOptions();
        name = options.getOrDefault("connector", "");
        kind = ConnectorKind.of(name);
        format =
                isKafka() || kind == FILESYSTEM
                        ? options.getOrDefault("format", options.getOrDefault("value.format", ""))
                        : "";
        hasKey = declared.getResolvedSchema().getPrimaryKey().isPresent();
    }

    /** Whether a row that is read replaces the one with its key. */
    public boolean readsUpserts() {
        return kind == UPSERT_KAFKA;
    }

    /** Whether a scan gives the rows that the table has, and not the changes that made them. */
    public boolean readsSnapshot() {
        return kind == JDBC;
    }

    /** Whether a row replaces the one with its key, when the job does or does not write updates. */
    public boolean writesUpserts(boolean updates) {
        return kind == UPSERT_KAFKA || (hasKey && !hasKnownFormat() && (updates || kind != PRINT));
    }

    /** What the stand-in takes for granted when a job reads it, if anything. */
    public Optional<String> assumptionOfSource(boolean scansUpdates) {
        if (scansUpdates
                && !readsUpserts()
                && (kind == JDBC || kind == DATAGEN || INSERT_FORMATS.contains(format))) {
            return Optional.of(
                    "The script of the table "
                            + table
                            + " has updates or deletes, but its connector gives only inserts. So the test runs another plan than production does.");
        }
        String changes =
                capturesChanges()
                        ? "it gives updates"
                        : "it gives updates only if the test's rows have any";
        return assumption(
                kind == ConnectorKind.UNKNOWN
                        ? changes + ", is bounded and serves lookups"
                        : changes);
    }

    /** What the stand-in takes for granted when a job writes it, if anything. */
    public Optional<String> assumptionOfSink() {
        return assumption(
                "it takes inserts, updates and deletes"
                        + (hasKey ? ", by its key, and needs no ON CONFLICT for inserts" : ""));
    }

    /** Kafka computes watermarks inside the source. */
    boolean isKafka() {
        return kind == KAFKA || kind == UPSERT_KAFKA;
    }

    void require(Ability ability) {
        requireValue("connector", name);
        refuseIf(!kind.can(ability), ability.lack);
    }

    /** Throws if the connector would give no source for this table. */
    void checkSource(boolean isBatch) {
        require(Ability.SCAN);
        checkKey();
        if (metadata().findAny().isPresent()) {
            require(Ability.READ_METADATA);
        }
        if (isBatch) {
            refuseIf(!isBounded(), "is unbounded with these options. Batch mode cannot read it");
        }
    }

    /** Throws if the connector would give no sink for this table. */
    void checkSink(boolean overwrites, boolean isBatch) {
        require(Ability.WRITE);
        checkKey();
        if (metadata().anyMatch(Column::isPersisted)) {
            require(Ability.WRITE_METADATA);
        }
        if (declared.isPartitioned()) {
            require(Ability.PARTITION);
        }
        if (declared.getDistribution().isPresent()) {
            require(Ability.DISTRIBUTE);
        }
        if (overwrites) {
            require(Ability.OVERWRITE);
            refuseIf(kind == FILESYSTEM && !isBatch, "overwrites only in batch mode");
        }
    }

    ChangelogMode produces(boolean scriptRetracts) {
        if (readsUpserts()) {
            return UPSERTS;
        }
        requireValue("format", format);
        return scriptRetracts || capturesChanges()
                ? ChangelogMode.all()
                : ChangelogMode.insertOnly();
    }

    ChangelogMode accepts(ChangelogMode requested, boolean onConflict) {
        boolean updates = !requested.containsOnly(RowKind.INSERT);
        if (kind == JDBC || kind == UPSERT_KAFKA) {
            refuseIf(updates && !hasKey, "takes updates only by a key. Declare a PRIMARY KEY");
            return INSERTS_AND_UPSERTS;
        } else if (hasKnownFormat()) {
            refuseIf(
                    kind == FILESYSTEM && updates && options.containsKey("sink.parallelism"),
                    "takes no updates with 'sink.parallelism'. Remove that option");
            return capturesChanges() ? ChangelogMode.all() : ChangelogMode.insertOnly();
        } else if (updates || onConflict) {
            requireValue("format", format);
        }
        // Flink allows ON CONFLICT only for a sink that asks for upserts.
        return writesUpserts(updates) && (updates || (onConflict && kind != BLACKHOLE))
                ? INSERTS_AND_UPSERTS
                : TableOutput.everyChange(requested);
    }

    private void checkKey() {
        refuseIf(
                isKafka() && CHANGE_FORMATS.contains(options.getOrDefault("key.format", "")),
                "takes no format of changes for its key");
        if (kind == UPSERT_KAFKA) {
            refuseIf(!hasKey, "needs a PRIMARY KEY");
            refuseIf(capturesChanges(), "takes no format of changes, such as '" + format + "'");
        } else if (kind == KAFKA && hasKey) {
            requireValue("format", format);
            refuseIf(
                    INSERT_FORMATS.contains(format),
                    "allows no PRIMARY KEY with the format '"
                            + format
                            + "'. Remove the key, or use 'upsert-kafka'");
        }
    }

    private boolean isBounded() {
        switch (kind) {
            case KAFKA:
            case UPSERT_KAFKA:
                String mode = options.getOrDefault("scan.bounded.mode", "unbounded");
                requireValue("scan.bounded.mode", mode);
                return !mode.equalsIgnoreCase("unbounded");
            case FILESYSTEM:
                return !options.containsKey("source.monitor-interval");
            case DATAGEN:
                return options.containsKey("number-of-rows");
            default:
                return true;
        }
    }

    private boolean capturesChanges() {
        return CHANGE_FORMATS.contains(format) || name.endsWith("-cdc");
    }

    private boolean hasKnownFormat() {
        return INSERT_FORMATS.contains(format) || CHANGE_FORMATS.contains(format);
    }

    private Stream<Column> metadata() {
        return declared.getResolvedSchema().getColumns().stream()
                .filter(Column.MetadataColumn.class::isInstance);
    }

    private Optional<String> assumption(String assumed) {
        boolean isOfTest =
                name.equals(StandInModule.NAME) || options.containsKey(StandInModule.NAME);
        String unknown;
        if (kind == ConnectorKind.UNKNOWN && !isOfTest) {
            unknown = name.isEmpty() ? "the catalog's connector" : "the connector '" + name + "'";
        } else if ((kind == KAFKA || kind == FILESYSTEM) && !hasKnownFormat()) {
            unknown = format.isEmpty() ? "the format" : "the format '" + format + "'";
        } else {
            return Optional.empty();
        }
        return Optional.of(
                String.format(
                        "udfkit does not know %s of the table %s, and assumed that %s.",
                        unknown, table, assumed));
    }

    private void requireValue(String option, String value) {
        Optional<String> variable = Variables.firstIn(value);
        if (variable.isPresent()) {
            throw Mistake.noValue(
                    variable.get(),
                    "The '" + option + "' of the table " + table + " decides how Flink plans it",
                    null);
        }
    }

    private void refuseIf(boolean isRefused, String why) {
        if (isRefused) {
            throw new ValidationException(
                    "The table " + table + " has the connector '" + name + "', which " + why + ".");
        }
    }
}
