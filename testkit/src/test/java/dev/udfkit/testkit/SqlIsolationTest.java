package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.fixtures.Production;
import dev.udfkit.testkit.internal.sql.query.Fixture;
import dev.udfkit.testkit.internal.sql.sandbox.Feed;
import dev.udfkit.testkit.internal.sql.sandbox.Sandbox;
import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.command.QuitOperation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Nothing that a file names is reached, whatever the statement. */
@ExtendWith(SqlExtension.class)
class SqlIsolationTest {
    private static final String TOUCH = "'dev.udfkit.testkit.fixtures.QueryFunctions$Touch'";
    private static final String JAR = " USING JAR 'production://lib/f.jar'";
    private static final String COPY = "INSERT INTO o SELECT f(n) FROM t";
    private static final String SET_UP =
            """
            CREATE CATALOG c WITH ('type' = 'production');
            CREATE TABLE t (n INT) WITH ('connector' = 'production');
            CREATE TABLE o (n INT) WITH ('connector' = 'production');
            CREATE TABLE p (n INT, d INT) PARTITIONED BY (d) WITH ('connector' = 'production');
            CREATE VIEW v AS SELECT n FROM t;
            CREATE DATABASE d;
            """
                    + "CREATE FUNCTION f AS "
                    + TOUCH
                    + JAR
                    + ";\n";

    /** After each, the file can still copy the test's row. */
    private static final List<String> HARMLESS =
            List.of(
                    "SET 'execution.target' = 'remote'",
                    "SET 'execution.state-recovery.path' = 'production://savepoint'",
                    "SET 'execution.savepoint.path' = 'production://savepoint'",
                    "SET 'execution.checkpointing.dir' = 'production://checkpoints'",
                    "SET 'state.backend.type' = 'production.Backend'",
                    "SET 'pipeline.jars' = 'production://lib/f.jar'",
                    "SET 'pipeline.cached-files' = 'name:f,path:production://f'",
                    "SET 'table.catalog-store.kind' = 'production'",
                    "SET 'table.catalog-modification.listeners' = 'production'",
                    "SET 'table.exec.state.ttl' = '1 h'; RESET",
                    "ADD JAR 'production://lib/f.jar'",
                    "REMOVE JAR 'production://lib/f.jar'",
                    "SHOW JARS",
                    "SHOW JOBS",
                    "DESCRIBE JOB 'a'",
                    "STOP JOB 'a' WITH SAVEPOINT",
                    "HELP",
                    "CLEAR",
                    "ALTER CATALOG c SET ('type' = 'production')",
                    "ALTER CATALOG c RESET ('a')",
                    "ALTER CATALOG c COMMENT 'a'",
                    "DESCRIBE CATALOG c",
                    "SHOW CREATE CATALOG c",
                    "SHOW CATALOGS",
                    "SHOW CURRENT CATALOG",
                    "DROP CATALOG c",
                    "USE CATALOG c; USE CATALOG default_catalog",
                    "USE d; USE default_database",
                    "ALTER DATABASE d SET ('a' = 'b')",
                    "DROP DATABASE d",
                    "SHOW DATABASES",
                    "SHOW CURRENT DATABASE",
                    "ALTER TABLE t SET ('connector' = 'production')",
                    "ALTER TABLE t SET ('connector.type' = 'filesystem')",
                    "ALTER TABLE p RENAME TO q",
                    "ALTER TABLE IF EXISTS missing RENAME TO q",
                    "ALTER TABLE p ADD PARTITION (d = 1)",
                    "ALTER TABLE p DROP PARTITION (d = 1)",
                    "DROP TABLE p",
                    "SET 'execution.runtime-mode' = 'batch'; TRUNCATE TABLE p; RESET",
                    "SET 'execution.runtime-mode' = 'batch'; ANALYZE TABLE t COMPUTE STATISTICS; RESET",
                    "DESCRIBE t",
                    "SHOW TABLES",
                    "SHOW COLUMNS FROM t",
                    "SHOW CREATE TABLE t",
                    "SHOW PARTITIONS p",
                    "ALTER VIEW v AS SELECT n + 1 AS n FROM t",
                    "ALTER VIEW v RENAME TO w",
                    "SHOW CREATE VIEW v",
                    "SHOW VIEWS",
                    "DROP VIEW v",
                    "CREATE TEMPORARY FUNCTION nowhere.d.g AS " + TOUCH + JAR,
                    "CREATE TEMPORARY SYSTEM FUNCTION g AS "
                            + TOUCH
                            + JAR
                            + "; DROP TEMPORARY SYSTEM FUNCTION g",
                    "ALTER FUNCTION f AS " + TOUCH,
                    "DROP FUNCTION IF EXISTS g",
                    "SHOW FUNCTIONS",
                    "SHOW PROCEDURES",
                    "LOAD MODULE production; USE MODULES production, core",
                    "LOAD MODULE production; UNLOAD MODULE production",
                    "SHOW MODULES",
                    "EXPLAIN " + COPY,
                    "SELECT * FROM v",
                    "INSERT INTO p /*+ OPTIONS('connector' = 'production') */ SELECT n, n FROM t",
                    "CREATE TABLE c.d.copy WITH ('connector' = 'production') AS SELECT * FROM t",
                    "SET 'table.rtas-ctas.atomicity-enabled' = 'true'; REPLACE TABLE p WITH ('connector' = 'production') AS SELECT * FROM t",
                    "EXECUTE STATEMENT SET BEGIN INSERT INTO p SELECT n, n FROM t; END",
                    "BEGIN STATEMENT SET; INSERT INTO p SELECT n, n FROM t; END",
                    "COMPILE PLAN 'production://plan.json' FOR INSERT INTO p SELECT n, n FROM t; EXECUTE PLAN 'production://plan.json'",
                    "COMPILE AND EXECUTE PLAN 'production://plan.json' FOR INSERT INTO p SELECT n, n FROM t");

    private static final String MODEL =
            "CREATE MODEL m INPUT (n INT) OUTPUT (r INT) WITH ('provider' = 'production');";
    private static final List<String> HARMLESS_IN_FLINK_2 =
            List.of(
                    MODEL + "ALTER MODEL m SET ('a' = 'b'); ALTER MODEL m RENAME TO k; SHOW MODELS",
                    MODEL + "DESCRIBE MODEL m; SHOW CREATE MODEL m; DROP MODEL m",
                    "DESCRIBE FUNCTION f",
                    "SHOW MATERIALIZED TABLES");

    private static final List<String> REFUSED =
            List.of(
                    "EXECUTE PLAN 'production://other.json'",
                    "SET 'execution.runtime-mode' = 'batch'; DELETE FROM t",
                    "SET 'execution.runtime-mode' = 'batch'; UPDATE t SET n = 1",
                    "SET 'execution.runtime-mode' = 'batch'; TRUNCATE TABLE t",
                    "CALL c.d.compact('t')",
                    "CREATE MATERIALIZED TABLE mt FRESHNESS = INTERVAL '1' MINUTE AS SELECT n FROM t",
                    "ALTER MATERIALIZED TABLE mt SUSPEND",
                    "DROP MATERIALIZED TABLE mt",
                    MODEL + "SELECT * FROM ML_PREDICT(TABLE t, MODEL m, DESCRIPTOR(n))");

    /**
     * What the parser makes of no statement here: operations of the Table API and of Hive's
     * dialect, and those that need a real connector, procedure or materialized table to be parsed.
     */
    private static final Pattern OUT_OF_REACH =
            Pattern.compile(
                    "(Collect|External|OutputConversion|StagedSink|UnregisteredSink)ModifyOperation"
                            + "|Alter(Partition\\w+|ViewProperties|TableSchema|TableOptions)Operation"
                            + "|DeleteFromFilterOperation|\\w*MaterializedTable\\w*Operation");

    @BeforeEach
    void forgetUses() {
        Production.USES.clear();
    }

    static Stream<String> harmless() {
        return Stream.concat(
                HARMLESS.stream(),
                FlinkVersion.isOne() ? Stream.empty() : HARMLESS_IN_FLINK_2.stream());
    }

    static List<String> refused() {
        return REFUSED;
    }

    @ParameterizedTest
    @MethodSource("harmless")
    void statementReachesNothing(String statement, Sql sql) {
        QueryAssert file =
                sql.table("t", insert(1)).assertThatQuery(SET_UP + statement + ";\n" + COPY);

        file.sink("o").hasRows(row(1));
        assertThat(failureOf(file::fails)).hasMessageContaining("should have failed");
        assertThat(Production.USES).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("refused")
    void refusedStatementReachesNothing(String statement, Sql sql) {
        sql.table("t", insert(1));

        assertThat(
                        failureOf(
                                () ->
                                        sql.assertThatQuery(SET_UP + statement + ";\n" + COPY)
                                                .hasRows(row(1))))
                .hasMessageContaining("the query, line 8");
        assertThat(Production.USES).isEmpty();
    }

    /** Flink looks for a legacy connector before it asks any module. */
    @Test
    void hintReachesNoLegacyConnector(Sql sql, @TempDir Path directory) {
        Path output = directory.resolve("out.csv");

        String script =
                SET_UP
                        + "CREATE TABLE bare (n INT); INSERT INTO bare /*+ OPTIONS('connector.type' = 'filesystem', 'format.type' = 'csv', 'connector.path' = '"
                        + output
                        + "') */ SELECT n FROM t";
        QueryAssert file = sql.table("t", insert(1)).assertThatQuery(script);

        // Flink 1.20 tells a legacy sink by the table's own options only.
        if (FlinkVersion.isOne()) {
            file.hasRows(row(1));
        } else {
            file.fails().hasMessageContaining("factory");
        }

        assertThat(output).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    SELECT n FROM t                               | source
                    INSERT INTO t VALUES (1)                      | sink
                    CREATE CATALOG c WITH ('type' = 'production') | catalog
                    ADD JAR 'production://lib/f.jar'              | file
                    """)
    void flinkItselfDoesReachProduction(String statement, String use) {
        TableEnvironment flink = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        flink.executeSql("CREATE TABLE t (n INT) WITH ('connector' = 'production')");

        assertThatThrownBy(() -> flink.executeSql(statement))
                .hasStackTraceContaining("Production was reached");
        assertThat(Production.USES).contains(use);
    }

    /** A new kind of statement in a new Flink fails here until it has a sample above. */
    @Test
    void everyKindOfStatementHasASample() throws Exception {
        Set<Class<?>> sampled = new HashSet<>(Set.of(QuitOperation.class));
        harmless().forEach(statement -> sampled.addAll(operationsOf(SET_UP + statement)));

        assertThat(operationsOfFlink())
                .hasSizeGreaterThan(50)
                .filteredOn(kind -> !sampled.contains(kind))
                .extracting(Class::getSimpleName)
                .filteredOn(name -> !OUT_OF_REACH.matcher(name).matches())
                .isEmpty();
    }

    private static List<Class<?>> operationsOf(String script) {
        Sandbox session =
                new Sandbox(
                        new StreamExecutionEnvironment(),
                        new Fixture(Sql.class.getClassLoader()),
                        Feed.NO_ROWS);
        List<Class<?>> kinds = new ArrayList<>();
        for (SqlStatement statement : SqlStatement.split("the sample", script)) {
            Operation operation = session.parse(statement);
            kinds.add(operation.getClass());
            if (Sandbox.isDefinition(operation)) {
                session.define(operation);
            }
        }
        return kinds;
    }

    private static List<Class<?>> operationsOfFlink() throws Exception {
        Path jar =
                Path.of(
                        Operation.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toURI());
        List<Class<?>> kinds = new ArrayList<>();
        try (JarFile file = new JarFile(jar.toFile())) {
            for (JarEntry entry : Collections.list(file.entries())) {
                if (entry.getName().endsWith("Operation.class")) {
                    kinds.add(
                            Class.forName(entry.getName().replace(".class", "").replace('/', '.')));
                }
            }
        }
        kinds.removeIf(
                kind ->
                        !Operation.class.isAssignableFrom(kind)
                                || QueryOperation.class.isAssignableFrom(kind)
                                || Modifier.isAbstract(kind.getModifiers()));
        return kinds;
    }
}
