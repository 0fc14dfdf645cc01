package dev.udfkit.testkit.internal.sql.sandbox;

import static dev.udfkit.testkit.internal.sql.sandbox.Ability.LOOKUP;
import static dev.udfkit.testkit.internal.sql.sandbox.Ability.OVERWRITE;
import static dev.udfkit.testkit.internal.sql.sandbox.Ability.PARTITION;
import static dev.udfkit.testkit.internal.sql.sandbox.Ability.READ_METADATA;
import static dev.udfkit.testkit.internal.sql.sandbox.Ability.SCAN;
import static dev.udfkit.testkit.internal.sql.sandbox.Ability.WRITE;
import static dev.udfkit.testkit.internal.sql.sandbox.Ability.WRITE_METADATA;

import java.util.Arrays;
import java.util.Set;

/** The connectors that the kit knows. The examples' StandInsTest holds each to the real one. */
enum ConnectorKind {
    KAFKA("kafka", SCAN, READ_METADATA, WRITE, WRITE_METADATA),
    UPSERT_KAFKA("upsert-kafka", SCAN, READ_METADATA, WRITE, WRITE_METADATA),
    JDBC("jdbc", SCAN, LOOKUP, WRITE),
    FILESYSTEM("filesystem", SCAN, READ_METADATA, WRITE, PARTITION, OVERWRITE),
    DATAGEN("datagen", SCAN),
    PRINT("print", WRITE, PARTITION),
    BLACKHOLE("blackhole", WRITE, PARTITION),
    UNKNOWN("", Ability.values());

    private final String identifier;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Ability> abilities;

    ConnectorKind(String identifier, Ability... abilities) {
        this.identifier = identifier;
        this.abilities = Set.of(abilities);
    }

    static ConnectorKind of(String identifier) {
        return Arrays.stream(values())
                .filter(kind -> kind.identifier.equals(identifier))
                .findFirst()
                .orElse(UNKNOWN);
    }

    boolean can(Ability ability) {
        return abilities.contains(ability);
    }
}
