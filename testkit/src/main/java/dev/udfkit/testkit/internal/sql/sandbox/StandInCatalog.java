package dev.udfkit.testkit.internal.sql.sandbox;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogDatabase;
import org.apache.flink.table.catalog.CatalogDatabaseImpl;
import org.apache.flink.table.catalog.CatalogFunction;
import org.apache.flink.table.catalog.CatalogModel;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.TemporaryOperationListener;
import org.apache.flink.table.catalog.exceptions.CatalogException;
import org.apache.flink.table.catalog.exceptions.DatabaseAlreadyExistException;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.TableAlreadyExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.catalog.stats.CatalogColumnStatistics;
import org.apache.flink.table.catalog.stats.CatalogTableStatistics;

/** Takes the place of any catalog. It lives in memory, and also holds the test's own tables. */
final class StandInCatalog extends GenericInMemoryCatalog implements TemporaryOperationListener {
    /** With this option, Flink would pass over {@link StandInModule}. */
    private static final String LEGACY_CONNECTOR = "connector.type";

    private final boolean standsForExternal;
    private final Function<ObjectIdentifier, Optional<CatalogBaseTable>> testTables;
    private final Set<String> testDatabases;

    /** An external catalog is taken to have every database that a file asks of it. */
    StandInCatalog(
            String name,
            String defaultDatabase,
            boolean standsForExternal,
            Set<String> testDatabases,
            Function<ObjectIdentifier, Optional<CatalogBaseTable>> testTables) {
        super(name, defaultDatabase);
        this.standsForExternal = standsForExternal;
        this.testDatabases = testDatabases;
        this.testTables = testTables;
    }

    @Override
    public boolean databaseExists(String name) {
        return standsForExternal || testDatabases.contains(name) || super.databaseExists(name);
    }

    @Override
    public CatalogDatabase getDatabase(String name) throws DatabaseNotExistException {
        return isAssumed(name) ? new CatalogDatabaseImpl(Map.of(), null) : super.getDatabase(name);
    }

    @Override
    public void createDatabase(String name, CatalogDatabase database, boolean ignoreIfExists)
            throws DatabaseAlreadyExistException {
        super.createDatabase(name, database, ignoreIfExists || isAssumed(name));
    }

    @Override
    public CatalogBaseTable getTable(ObjectPath path) throws TableNotExistException {
        if (tableExists(path)) {
            return super.getTable(path);
        }
        return testTable(path).orElseThrow(() -> new TableNotExistException(getName(), path));
    }

    @Override
    public void createTable(ObjectPath path, CatalogBaseTable table, boolean ignoreIfExists)
            throws TableAlreadyExistException, DatabaseNotExistException {
        super.createTable(path, withoutLegacyConnector(table), ignoreIfExists);
    }

    @Override
    public void alterTable(ObjectPath path, CatalogBaseTable table, boolean ignoreIfNotExists)
            throws TableNotExistException {
        if (!tableExists(path) && testTable(path).isPresent()) {
            try {
                createTable(path, table, true);
            } catch (TableAlreadyExistException | DatabaseNotExistException e) {
                throw new CatalogException(e);
            }
        }
        super.alterTable(path, withoutLegacyConnector(table), ignoreIfNotExists);
    }

    @Override
    public void dropTable(ObjectPath path, boolean ignoreIfNotExists)
            throws TableNotExistException {
        super.dropTable(path, ignoreIfNotExists || testTable(path).isPresent());
    }

    @Override
    public CatalogTableStatistics getTableStatistics(ObjectPath path) {
        return CatalogTableStatistics.UNKNOWN;
    }

    @Override
    public CatalogColumnStatistics getTableColumnStatistics(ObjectPath path) {
        return CatalogColumnStatistics.UNKNOWN;
    }

    /** Overrides a method of Flink 1.20, where a table without a connector is a managed one. */
    public boolean supportsManagedTable() {
        return false;
    }

    @Override
    public CatalogBaseTable onCreateTemporaryTable(ObjectPath path, CatalogBaseTable table) {
        return withoutLegacyConnector(table);
    }

    @Override
    public CatalogModel onCreateTemporaryModel(ObjectPath path, CatalogModel model) {
        return model;
    }

    @Override
    public CatalogFunction onCreateTemporaryFunction(ObjectPath path, CatalogFunction function) {
        return function;
    }

    @Override
    public void onDropTemporaryTable(ObjectPath path) {}

    @Override
    public void onDropTemporaryModel(ObjectPath path) {}

    @Override
    public void onDropTemporaryFunction(ObjectPath path) {}

    private boolean isAssumed(String database) {
        return databaseExists(database) && !super.databaseExists(database);
    }

    private Optional<CatalogBaseTable> testTable(ObjectPath path) {
        return databaseExists(path.getDatabaseName())
                ? testTables.apply(
                        ObjectIdentifier.of(
                                getName(), path.getDatabaseName(), path.getObjectName()))
                : Optional.empty();
    }

    private static CatalogBaseTable withoutLegacyConnector(CatalogBaseTable table) {
        if (!(table instanceof CatalogTable) || !table.getOptions().containsKey(LEGACY_CONNECTOR)) {
            return table;
        }
        Map<String, String> options = new HashMap<>(table.getOptions());
        options.remove(LEGACY_CONNECTOR);
        return ((CatalogTable) table).copy(options);
    }
}
