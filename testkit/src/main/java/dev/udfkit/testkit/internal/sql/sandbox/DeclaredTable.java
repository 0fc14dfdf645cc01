package dev.udfkit.testkit.internal.sql.sandbox;

import java.util.List;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.UniqueConstraint;
import org.jspecify.annotations.Nullable;

/** A table that a job reads or writes, as Flink has resolved it. Equal if its name is. */
public final class DeclaredTable {
    /** Stands for the result of a SELECT. */
    static final ObjectIdentifier RESULT = ObjectIdentifier.of("", "", "result");

    public final ObjectIdentifier id;
    public final ResolvedSchema schema;
    public final List<String> partitionKeys;
    public final Connector connector;

    DeclaredTable(ObjectIdentifier id, ResolvedCatalogTable table) {
        this.id = id;
        this.schema = table.getResolvedSchema();
        this.partitionKeys = table.getPartitionKeys();
        this.connector = new Connector(id.getObjectName(), table);
    }

    public boolean isResultOfSelect() {
        return id.equals(RESULT);
    }

    /** The name of its script and its output in a job's channel. */
    public String channelName() {
        return id.asSerializableString();
    }

    public List<String> primaryKey() {
        return schema.getPrimaryKey().map(UniqueConstraint::getColumns).orElse(List.of());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DeclaredTable && id.equals(((DeclaredTable) other).id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return id.getObjectName();
    }
}
