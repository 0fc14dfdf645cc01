package dev.udfkit.testkit.internal.core.function;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.flink.process.ProcessPlan;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** One planned call of a process table function. */
public final class ProcessTarget extends Target {
    /** Never run, and only asked about the plan. */
    private final ProcessPlan plan;

    /** The function as the planner sends it to the tasks, which may be a specialized one. */
    private final byte[] planned;

    ProcessTarget(Subject subject, Signature signature, String name) {
        super(subject, signature, name);
        this.plan = newPlan();
        this.planned = subject.serialize(plan.function());
    }

    public ProcessCall call() {
        return signature().call().orElseThrow();
    }

    public ProcessPlan plan() {
        return plan;
    }

    public ProcessInstance open(Origin origin, LocalContext context, Options options) {
        return new ProcessInstance(this, origin, context, options);
    }

    ProcessPlan newPlan() {
        return subject()
                .watchdog()
                .call(
                        "Java serialization",
                        null,
                        () -> new ProcessPlan(call(), subject().classLoader()));
    }

    /** An original stands for the task's function only if the planner has left that as it was. */
    Object newFunction(Origin origin) {
        return subject()
                .instance(
                        signature(),
                        planned,
                        Arrays.equals(planned, serialized()) ? origin : Origin.COPY);
    }

    /** Whether it emits updates without the rows that they replace. */
    public boolean upserts() {
        return !plan.changelogMode().contains(RowKind.UPDATE_BEFORE)
                && plan.changelogMode().contains(RowKind.UPDATE_AFTER);
    }

    /** The columns of PARTITION BY in a whole row of the result, or all that are passed through. */
    public List<@Nullable Object> keyOfResult(Struct row) {
        return row.fields().subList(0, call().columnsBeforeItsOwn());
    }

    /**
     * Throws {@link Misfit} if Flink has dropped a field on the way to this row, or has made NULL
     * of a number that is too large.
     */
    public void requireAllOf(@Nullable Object collected, Struct row) {
        List<@Nullable Object> own = call().ownOf(row.fields());
        List<@Nullable Object> given = new ArrayList<>();
        if (collected instanceof Row && ((Row) collected).getFieldNames(false) == null) {
            IntStream.range(0, ((Row) collected).getArity())
                    .forEach(i -> given.add(((Row) collected).getField(i)));
        } else if (collected instanceof BigDecimal) {
            given.add(collected);
        }
        if (given.size() > own.size()) {
            throw new Misfit(
                    "a Row of "
                            + given.size()
                            + " fields does not fit "
                            + Report.count(own.size(), "column"));
        }
        for (int i = 0; i < given.size(); i++) {
            if (given.get(i) instanceof BigDecimal && own.get(i) == null && !hasGuessedDigits()) {
                throw new Misfit.Overflow(
                        ValueText.of(given.get(i))
                                + " overflows "
                                + call().ownOf(signature().result().logicalType().getChildren())
                                        .get(i)
                                + ", so Flink turns it into NULL");
            }
        }
    }

    /** A table of whole rows, without the columns that Flink adds. */
    public Bag ownColumnsOf(Bag table) {
        return Bag.of(
                table.rows().stream()
                        .map(
                                row ->
                                        new Struct(
                                                call().ownOf(
                                                                ((Struct) requireNonNull(row))
                                                                        .fields())))
                        .collect(toList()));
    }

    public DataType ownType() {
        return DataTypes.ROW(call().ownOf(DataType.getFields(signature().result().dataType())));
    }

    /** A cast tells no precision. */
    private boolean hasGuessedDigits() {
        return call().tables.stream()
                .anyMatch(
                        table ->
                                table.columnsAre.areFromTheCode()
                                        && LogicalTypeChecks.hasNested(
                                                table.type.getLogicalType(),
                                                part -> part.is(LogicalTypeRoot.DECIMAL)));
    }
}
