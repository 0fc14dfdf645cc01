package dev.udfkit.testkit.internal.sql.sandbox;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.PlanReference;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.SchemaTranslator;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.operations.CompileAndExecutePlanOperation;
import org.apache.flink.table.operations.CreateTableASOperation;
import org.apache.flink.table.operations.ExecutableOperation;
import org.apache.flink.table.operations.LoadModuleOperation;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.ReplaceTableAsOperation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.operations.StatementSetOperation;
import org.apache.flink.table.operations.UnloadModuleOperation;
import org.apache.flink.table.operations.UseOperation;
import org.apache.flink.table.operations.ddl.AddPartitionsOperation;
import org.apache.flink.table.operations.ddl.AlterCatalogCommentOperation;
import org.apache.flink.table.operations.ddl.AlterCatalogOptionsOperation;
import org.apache.flink.table.operations.ddl.AlterCatalogResetOperation;
import org.apache.flink.table.operations.ddl.AlterOperation;
import org.apache.flink.table.operations.ddl.CompilePlanOperation;
import org.apache.flink.table.operations.ddl.CreateCatalogOperation;
import org.apache.flink.table.operations.ddl.CreateOperation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.table.operations.ddl.DropOperation;
import org.apache.flink.table.operations.ddl.DropPartitionsOperation;
import org.apache.flink.table.operations.ddl.DropTableOperation;
import org.apache.flink.table.operations.materializedtable.MaterializedTableOperation;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;

/** One session. Flink parses every statement, and this class decides what becomes of it. */
public final class Sandbox {
    private static final String DEFAULT_CATALOG = "default_catalog";
    private static final String DEFAULT_DATABASE = "default_database";

    private final Surroundings test;
    private final SealedClassLoader classLoader;
    private final StandInModule module;
    private final TableEnvironmentInternal flink;
    private final FileFunctions functions;
    private final Map<String, CatalogBaseTable> tablesByColumns = new HashMap<>();

    /** Nothing runs in the environment until a job is {@link PlannedJob#submit submitted}. */
    public Sandbox(StreamExecutionEnvironment environment, Surroundings test, Feed feed) {
        this.test = test;
        classLoader = new SealedClassLoader(test.classLoader());
        module = new StandInModule(feed);
        EnvironmentSettings settings =
                EnvironmentSettings.newInstance()
                        .withConfiguration(
                                new Configuration((Configuration) environment.getConfiguration()))
                        .withClassLoader(classLoader)
                        .withBuiltInCatalogName(StandInModule.NAME)
                        .build();
        flink =
                (TableEnvironmentInternal)
                        classLoader.unsealed(
                                () -> StreamTableEnvironment.create(environment, settings));
        flink.loadModule(StandInModule.NAME, module);
        putStandInModuleFirst();
        addCatalog(DEFAULT_CATALOG, DEFAULT_DATABASE, false);
        test.catalogs().stream()
                .filter(name -> !name.equals(DEFAULT_CATALOG))
                .forEach(name -> addCatalog(name, GenericInMemoryCatalog.DEFAULT_DB, true));
        flink.useCatalog(DEFAULT_CATALOG);
        functions = new FileFunctions(test, flink.getConfig());
        test.functions()
                .forEach(
                        (name, function) ->
                                flink.createTemporarySystemFunction(name, function.get()));
    }

    /** Flink's reading of a statement, checked against what has been defined so far. */
    public Operation parse(SqlStatement statement) {
        return classLoader.asContext(() -> flink.getParser().parse(statement.textInPlace()).get(0));
    }

    /** Whether {@link #define} takes it. Any other statement runs a job, or has no effect here. */
    public static boolean isDefinition(Operation operation) {
        return operation instanceof ExecutableOperation
                && !(operation instanceof MaterializedTableOperation)
                && (operation instanceof CreateOperation
                        || operation instanceof AlterOperation
                        || operation instanceof DropOperation
                        || operation instanceof UseOperation
                        || operation instanceof LoadModuleOperation
                        || operation instanceof UnloadModuleOperation);
    }

    /**
     * Changes the session's catalogs, functions or modules. The operation may come from an earlier
     * session, and then means what it meant under that session's settings.
     */
    public void define(Operation operation) {
        if (operation instanceof CreateCatalogOperation) {
            createCatalog((CreateCatalogOperation) operation);
        } else if (operation instanceof LoadModuleOperation) {
            classLoader.unsealed(() -> flink.executeInternal(operation));
        } else if (!concernsExternalStorage(operation)) {
            functions.withoutJars(operation).ifPresent(this::execute);
            functions.movedToCatalog(operation).ifPresent(flink::dropTemporarySystemFunction);
            putStandInModuleFirst();
        }
    }

    /** Prepares one SELECT, or any number of INSERTs. It creates the table of a CREATE TABLE AS. */
    public PlannedJob plan(List<SqlStatement> statements) {
        TableUse use = new TableUse();
        module.recordIn(use);
        List<ModifyOperation> inserts = new ArrayList<>();
        for (SqlStatement statement : statements) {
            Iterator<SqlStatement> parts = statement.parts().iterator();
            for (SinkModifyOperation insert : inserts(parse(statement), use)) {
                ObjectIdentifier sink = insert.getContextResolvedTable().getIdentifier();
                inserts.add(insert);
                use.targets.add(sink);
                if (insert.isOverwrite()) {
                    use.overwritten.add(sink);
                }
                // Only from Flink 2.3 on does the operation tell.
                if (parts.next().says("ON", "CONFLICT")) {
                    use.resolvingConflicts.add(sink);
                }
            }
        }
        return new PlannedJob(flink, classLoader, inserts, use);
    }

    /** Throws if Flink cannot turn a compiled plan back into a job here. It runs nothing. */
    public void checkPlan(String json) {
        module.recordIn(new TableUse());
        classLoader.asContext(() -> flink.loadPlan(PlanReference.fromJsonString(json)).explain());
    }

    /** Throws unless the table exists, and its connector can truncate it. */
    public void checkTruncate(ObjectIdentifier id) {
        ResolvedCatalogTable table =
                flink.getCatalogManager().getTableOrError(id).getResolvedTable();
        new DeclaredTable(id, table).connector.require(Ability.TRUNCATE);
    }

    /** Reads a test's columns as Flink would read them in a CREATE TABLE here. */
    public ResolvedSchema schemaOf(String columns) {
        return flink.getCatalogManager()
                .resolveCatalogBaseTable(tableWith(columns))
                .getResolvedSchema();
    }

    /** Whether the file has created this table, rather than the test. */
    public boolean declares(ObjectIdentifier id) {
        return flink.getCatalogManager()
                .getTable(id)
                .filter(
                        table ->
                                !table.getResolvedTable()
                                        .getOptions()
                                        .containsKey(StandInModule.NAME))
                .isPresent();
    }

    /** The classes of the test's functions and of the file's, by name. */
    public Map<String, Class<?>> functionClasses() {
        return functions.classes();
    }

    private List<SinkModifyOperation> inserts(Operation operation, TableUse use) {
        CatalogManager catalogs = flink.getCatalogManager();
        if (operation instanceof StatementSetOperation) {
            return ((StatementSetOperation) operation)
                    .getOperations().stream()
                            .flatMap(part -> inserts(part, use).stream())
                            .collect(toList());
        } else if (operation instanceof CompilePlanOperation) {
            return inserts(((CompilePlanOperation) operation).getOperation(), use);
        } else if (operation instanceof CompileAndExecutePlanOperation) {
            return inserts(((CompileAndExecutePlanOperation) operation).getOperation(), use);
        } else if (operation instanceof CreateTableASOperation) {
            CreateTableASOperation create = (CreateTableASOperation) operation;
            defineFor(use, create.getCreateTableOperation());
            return List.of(create.toSinkModifyOperation(catalogs));
        } else if (operation instanceof ReplaceTableAsOperation) {
            ReplaceTableAsOperation replace = (ReplaceTableAsOperation) operation;
            CreateTableOperation create = replace.getCreateTableOperation();
            defineFor(
                    use,
                    new DropTableOperation(
                            create.getTableIdentifier(), replace.isCreateOrReplace(), false));
            defineFor(use, create);
            use.replaced.add(create.getTableIdentifier());
            return List.of(replace.toSinkModifyOperation(catalogs));
        } else if (operation instanceof QueryOperation) {
            return List.of(intoResult(withOneEventTime((QueryOperation) operation)));
        }
        return List.of((SinkModifyOperation) operation);
    }

    /**
     * A SELECT may end with several event times, as after an interval join, but no sink takes them.
     */
    private QueryOperation withOneEventTime(QueryOperation query) {
        List<Expression> columns = new ArrayList<>();
        int eventTimes = 0;
        for (Column column : query.getResolvedSchema().getColumns()) {
            LogicalType type = column.getDataType().getLogicalType();
            ApiExpression value = Expressions.$(column.getName());
            boolean isSurplus =
                    type.is(LogicalTypeFamily.TIMESTAMP)
                            && LogicalTypeChecks.isRowtimeAttribute(type)
                            && eventTimes++ > 0;
            columns.add(
                    isSurplus
                            ? value.cast(DataTypes.of(LogicalTypeUtils.removeTimeAttributes(type)))
                                    .as(column.getName())
                            : value);
        }
        return eventTimes > 1 ? flink.getOperationTreeBuilder().project(columns, query) : query;
    }

    private SinkModifyOperation intoResult(QueryOperation query) {
        Schema columns =
                SchemaTranslator.createProducingResult(query.getResolvedSchema(), null).getSchema();
        CatalogTable result =
                TableDescriptor.forConnector(StandInModule.NAME)
                        .schema(columns)
                        .build()
                        .toCatalogTable();
        return new SinkModifyOperation(
                ContextResolvedTable.anonymous(
                        flink.getCatalogManager().resolveCatalogTable(result)),
                query);
    }

    private void defineFor(TableUse use, Operation operation) {
        define(operation);
        use.definitions.add(operation);
    }

    private void execute(Operation operation) {
        classLoader.asContext(() -> flink.executeInternal(operation));
    }

    /** A stand-in has neither a real catalog's options nor a real table's partitions. */
    private static boolean concernsExternalStorage(Operation operation) {
        return operation instanceof AlterCatalogOptionsOperation
                || operation instanceof AlterCatalogResetOperation
                || operation instanceof AlterCatalogCommentOperation
                || operation instanceof AddPartitionsOperation
                || operation instanceof DropPartitionsOperation;
    }

    private void createCatalog(CreateCatalogOperation create) {
        String name = create.getCatalogName();
        Map<String, String> options = create.getProperties();
        if (flink.getCatalog(name).isPresent()) {
            if (create.isIgnoreIfExists() || test.catalogs().contains(name)) {
                return;
            }
            throw new ValidationException("Catalog " + name + " already exists.");
        }
        addCatalog(
                name,
                options.getOrDefault("default-database", GenericInMemoryCatalog.DEFAULT_DB),
                !"generic_in_memory".equals(options.get("type")));
    }

    @SuppressWarnings("deprecation") // Its successor takes no instance.
    private void addCatalog(String name, String defaultDatabase, boolean isExternal) {
        flink.registerCatalog(
                name,
                new StandInCatalog(
                        name,
                        defaultDatabase,
                        isExternal,
                        test.databases(),
                        id -> test.columnsOf(id).map(this::tableWith)));
    }

    /** Made on first use, since a computed column may call a function that the file creates. */
    private CatalogBaseTable tableWith(String columns) {
        CatalogBaseTable table = tablesByColumns.get(columns);
        if (table == null) {
            ObjectIdentifier id =
                    ObjectIdentifier.of(
                            StandInModule.NAME, DEFAULT_DATABASE, "t" + tablesByColumns.size());
            try {
                flink.executeSql(
                        String.format(
                                "CREATE TEMPORARY TABLE %s (%s\n) WITH ('connector' = 'script', '%s' = '')",
                                id.asSerializableString(), columns, StandInModule.NAME));
            } catch (RuntimeException e) {
                throw new Mistake(
                        "queries.md#tables",
                        "The test's table with the columns \""
                                + columns
                                + "\" "
                                + new JobFailure(JobFailure.Stage.PLANNING, e).describe(),
                        e);
            }
            table = flink.getCatalogManager().getTableOrError(id).getTable();
            tablesByColumns.put(columns, table);
        }
        return table;
    }

    private void putStandInModuleFirst() {
        flink.useModules(
                Stream.concat(Stream.of(StandInModule.NAME), Arrays.stream(flink.listModules()))
                        .distinct()
                        .toArray(String[]::new));
    }
}
