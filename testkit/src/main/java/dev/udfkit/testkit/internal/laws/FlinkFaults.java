package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.FlinkVersions;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.text.Manual;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Advice on faults of Flink's own that a query with such a function can meet. */
final class FlinkFaults {
    private FlinkFaults() {}

    static Stream<String> of(Session<?> session) {
        List<String> faults = new ArrayList<>();
        if (session.isAsync() && session.target().kind() == FunctionKind.SCALAR) {
            faults.add(
                    "an async scalar call turns NULL in the other columns of its row into a default, such as '' or -1.\n"
                            + "Keep nullable columns out of a SELECT with such a call, or make the function synchronous.");
            if (!session.signature().result().convertsNull()) {
                faults.add(
                        "an async scalar call with a result of this type fails the job if that result or an argument is NULL.\n"
                                + "Filter such rows out first, or return Flink's internal class for the type.");
            }
        }
        if (session.asProcess().isPresent()
                && session.code()
                        .graph()
                        .methodsOf(session.code().name())
                        .anyMatch(
                                method ->
                                        method.key().equals("close()V")
                                                && session.code().isOwn(method.owner.name))) {
            faults.add(
                    "the operator of a process table function never calls close().\nWhat open() acquires stays until the TaskManager ends, so acquire nothing that must be released.");
        }
        if (session.target().subject().invitesNamedArguments()) {
            session.signature().arguments().stream()
                    .filter(FlinkFaults::isSeldomExact)
                    .findFirst()
                    .ifPresent(
                            type ->
                                    faults.add(
                                            "a call that names or omits an argument gets no implicit casts, and cannot be planned unless the types are exact.\n"
                                                    + "Write CAST(... AS "
                                                    + type.logicalType()
                                                            .copy(true)
                                                            .asSummaryString()
                                                    + ") in such a call, or declare overloads instead."));
        }
        return faults.stream()
                .filter(fault -> FlinkVersions.hasKnownFaults())
                .map(
                        fault ->
                                "On Flink "
                                        + EnvironmentInformation.getVersion()
                                        + ", "
                                        + fault
                                        + " "
                                        + Manual.see("laws.md#flinkfault"));
    }

    /** Whether the usual literals and columns for it have another type. */
    private static boolean isSeldomExact(ConvertedType type) {
        return LogicalTypeChecks.hasNested(
                type.logicalType(),
                part ->
                        part.isAnyOf(LogicalTypeFamily.NUMERIC, LogicalTypeFamily.TIMESTAMP)
                                && !part.is(LogicalTypeRoot.INTEGER));
    }
}
