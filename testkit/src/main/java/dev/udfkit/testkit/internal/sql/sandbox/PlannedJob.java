package dev.udfkit.testkit.internal.sql.sandbox;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.config.OptimizerConfigOptions;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.operations.ModifyOperation;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** INSERTs that Flink has parsed, to be explained or submitted as one job. */
public final class PlannedJob {
    /** Flink distrusts all metadata of a table that changes, even a constant such as its name. */
    private static final String ABOUT_METADATA = "The metadata column";

    private final TableEnvironmentInternal flink;
    private final SealedClassLoader classLoader;
    private final List<ModifyOperation> inserts;
    private final TableUse use;

    PlannedJob(
            TableEnvironmentInternal flink,
            SealedClassLoader classLoader,
            List<ModifyOperation> inserts,
            TableUse use) {
        this.flink = flink;
        this.classLoader = classLoader;
        this.inserts = inserts;
        this.use = use;
    }

    /** Complete only after {@link #explain} or {@link #check}. */
    public TableUse tables() {
        return use;
    }

    @CanIgnoreReturnValue
    public String explain() {
        return classLoader.asContext(() -> flink.explainInternal(new ArrayList<>(inserts)));
    }

    /** What COMPILE PLAN would write to its file. */
    public String compile() {
        return classLoader.asContext(() -> flink.compilePlan(inserts).asJsonString());
    }

    /**
     * Throws if Flink refuses the job.
     *
     * @return why Flink finds that the job's updates may miss the rows that they replace
     */
    public Optional<String> check() {
        Configuration options = flink.getConfig().getConfiguration();
        ConfigOption<OptimizerConfigOptions.NonDeterministicUpdateStrategy> strategy =
                OptimizerConfigOptions.TABLE_OPTIMIZER_NONDETERMINISTIC_UPDATE_STRATEGY;
        OptimizerConfigOptions.NonDeterministicUpdateStrategy own = options.get(strategy);
        RuntimeException refusal;
        try {
            options.set(
                    strategy, OptimizerConfigOptions.NonDeterministicUpdateStrategy.TRY_RESOLVE);
            explain();
            return Optional.empty();
        } catch (RuntimeException e) {
            refusal = e;
        } finally {
            options.set(strategy, own);
        }
        explain();
        // The analysis throws another exception at an operator that it does not know.
        return refusal instanceof TableException
                ? Optional.ofNullable(refusal.getMessage())
                        .map(String::strip)
                        .filter(reason -> !reason.startsWith(ABOUT_METADATA))
                : Optional.empty();
    }

    public JobClient submit() {
        return classLoader.asContext(
                () -> flink.executeInternal(inserts).getJobClient().orElseThrow());
    }
}
