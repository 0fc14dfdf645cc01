package dev.udfkit.testkit.internal.sql.query;

import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import dev.udfkit.testkit.internal.sql.script.Variables;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Flink refuses the SQL, or its job fails. */
public final class QueryFailure extends AssertionError {
    private static final Pattern UNKNOWN_TABLE =
            Pattern.compile("Object '.*' not found|Cannot find table");

    private static final Pattern UNKNOWN_PLACE =
            Pattern.compile("A (catalog|database) with name .* does not exist");

    QueryFailure(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** A statement that Flink refuses for its placeholder says nothing about the deployed file. */
    static AssertionError ofPlanning(SqlStatement statement, Throwable thrown) {
        AssertionError failure =
                of(statement.place(), new JobFailure(JobFailure.Stage.PLANNING, thrown), List.of());
        Optional<String> variable =
                Variables.firstOutsideQuotes(statement.text()).or(() -> firstVariableIn(thrown));
        return failure instanceof QueryFailure && variable.isPresent()
                ? Mistake.noValue(
                        variable.get(),
                        "The SQL in " + statement.place() + " cannot be planned as it stands",
                        failure)
                : failure;
    }

    /** A mistake of the test's that Flink has wrapped comes out as it is, and so does a timeout. */
    static AssertionError of(String place, JobFailure failure, Collection<Class<?>> functions) {
        Mistake mistake = ExceptionUtils.throwableOfType(failure, Mistake.class);
        if (mistake != null) {
            return mistake;
        }
        for (Class<?> function : functions) {
            Optional<FunctionFailure> own = failure.inFunction(function, null);
            if (own.isPresent()) {
                return new QueryFailure(
                        function.getSimpleName()
                                + " "
                                + own.get().describe()
                                + (own.get().thrown().getCause() == null
                                        ? ""
                                        : "\n  caused by " + failure.rootCause())
                                + "\n\nIt is called by the SQL in "
                                + place
                                + ".",
                        own.get().thrown());
            }
        }
        String message = "The SQL in " + place + " " + failure.describe();
        return failure.stage() == JobFailure.Stage.TIMEOUT
                ? new AssertionError(message, failure.rootCause())
                : new QueryFailure(message + advice(message, failure), failure.rootCause());
    }

    /** Flink's wrappers quote all of a table's options, or the whole plan. */
    private static Optional<String> firstVariableIn(Throwable thrown) {
        return ExceptionUtils.getThrowableList(thrown).stream()
                .map(cause -> String.valueOf(cause.getMessage()).lines().findFirst().orElse(""))
                .flatMap(message -> Variables.firstIn(message).stream())
                .findFirst();
    }

    private static String advice(String message, JobFailure failure) {
        if (failure.rootCause() instanceof ClassNotFoundException) {
            return "\n\nA test opens no jar that its SQL names. Put the class on the test's class path, or give the function with sql.function(name, ...). "
                    + Manual.see("queries.md#files");
        }
        if (UNKNOWN_PLACE.matcher(message).find()) {
            return "\n\nIf the cluster has it before this SQL runs, put it in the name of a table: sql.table(\"catalog.database.table\", ...). "
                    + Manual.see("queries.md#tables");
        }
        return UNKNOWN_TABLE.matcher(message).find()
                ? "\n\nFor a table that only a real catalog has, give its columns: sql.table(name, columns, ...). "
                        + Manual.see("queries.md#tables")
                : "";
    }
}
