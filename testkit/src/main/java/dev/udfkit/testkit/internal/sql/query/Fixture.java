package dev.udfkit.testkit.internal.sql.query;

import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.core.flink.FlinkVersions;
import dev.udfkit.testkit.internal.core.scenario.ScriptStep;
import dev.udfkit.testkit.internal.sql.sandbox.FileSettings;
import dev.udfkit.testkit.internal.sql.sandbox.Surroundings;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** A test's functions, tables and options. */
public final class Fixture implements Surroundings {
    private final ClassLoader classLoader;
    private final Map<String, String> options = new HashMap<>();
    private final Map<String, String> jobParameters = new HashMap<>();
    private final Map<String, String> variables = new HashMap<>();
    private final Map<String, Supplier<? extends UserDefinedFunction>> functions =
            new LinkedHashMap<>();
    private final Map<String, ScriptedTable> tables = new LinkedHashMap<>();
    private Duration timeout = Duration.ofMinutes(2);

    public Fixture(ClassLoader classLoader) {
        FlinkVersions.requireOneVersion();
        this.classLoader = classLoader;
    }

    /** A query runs when it is asserted on, and must not see what the test has changed by then. */
    Fixture copy() {
        Fixture copy = new Fixture(classLoader);
        copy.options.putAll(options);
        copy.jobParameters.putAll(jobParameters);
        copy.variables.putAll(variables);
        copy.functions.putAll(functions);
        copy.tables.putAll(tables);
        copy.timeout = timeout;
        return copy;
    }

    public void set(String key, String value) {
        options.put(key, value);
    }

    public void setJobParameter(String key, String value) {
        jobParameters.put(key, value);
    }

    public void setVariable(String name, String value) {
        variables.put(name, value);
    }

    Map<String, String> variables() {
        return variables;
    }

    public void setTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException(
                    "The timeout must be positive, but is " + timeout + ".");
        }
        this.timeout = timeout;
    }

    public void addFunction(String name, Supplier<? extends UserDefinedFunction> function) {
        functions.put(name.toLowerCase(Locale.ROOT), function);
    }

    /** Without columns, the file must declare the table. */
    public void addTable(String name, @Nullable String columns, List<ScriptStep> steps) {
        tables.put(name, new ScriptedTable(new TableName(name), columns, steps));
    }

    @Override
    public ClassLoader classLoader() {
        return classLoader;
    }

    @Override
    public Map<String, Supplier<? extends UserDefinedFunction>> functions() {
        return functions;
    }

    @Override
    public Optional<String> columnsOf(ObjectIdentifier table) {
        return scriptOf(table).flatMap(ScriptedTable::columns);
    }

    @Override
    public Set<String> catalogs() {
        return tables().stream().flatMap(table -> table.name.catalog()).collect(toSet());
    }

    @Override
    public Set<String> databases() {
        return tables().stream().flatMap(table -> table.name.database()).collect(toSet());
    }

    Collection<ScriptedTable> tables() {
        return tables.values();
    }

    /** The one with the fullest name for this table. */
    Optional<ScriptedTable> scriptOf(ObjectIdentifier id) {
        return tables().stream()
                .filter(table -> table.name.fit(id) > 0)
                .max(Comparator.comparingInt(table -> table.name.fit(id)));
    }

    /** The file's settings, below the test's, below those of one run. */
    Configuration configuration(FileSettings file, Map<String, String> ofRun) {
        return Job.configuration(options(file, ofRun), jobParameters);
    }

    Job openJob(FileSettings file, Map<String, String> ofRun) {
        return new Job(classLoader, options(file, ofRun), jobParameters, timeout);
    }

    private Map<String, String> options(FileSettings file, Map<String, String> ofRun) {
        // Otherwise the clock would decide which rows are late.
        Map<String, String> all = new HashMap<>(Map.of("pipeline.auto-watermark-interval", "0"));
        all.putAll(file.options());
        all.putAll(options);
        all.putAll(ofRun);
        return all;
    }
}
