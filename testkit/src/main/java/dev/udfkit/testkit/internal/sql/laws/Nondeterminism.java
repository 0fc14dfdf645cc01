package dev.udfkit.testkit.internal.sql.laws;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Dataflow;
import dev.udfkit.testkit.internal.sql.query.SqlJob;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Where a job's meaning leaves its result open. It reads the operators as EXPLAIN prints them. A
 * name that it misses can only raise an alarm, never hide a fault.
 */
final class Nondeterminism {
    /** Flink's manual lists these as not deterministic in streaming mode. */
    private static final Pattern BUILT_IN_CHANCE =
            Pattern.compile(
                    "\\b(RAND|RAND_INTEGER|UUID|NOW|CURRENT_ROW_TIMESTAMP|PROCTIME)\\("
                            + "|\\bUNIX_TIMESTAMP\\(\\)"
                            + "|\\b(CURRENT_(DATE|TIME|TIMESTAMP)|LOCALTIME|LOCALTIMESTAMP)\\b");

    private static final Pattern FOLLOWS_ARRIVAL =
            Pattern.compile(
                    "\\b(\\w*Rank|\\w*Deduplicate|\\w*Limit|OverAggregate|Match|ProcessTableFunction"
                            + "|SinkMaterializer|LISTAGG|FIRST_VALUE|LAST_VALUE|ARRAY_AGG"
                            + "|JSON_ARRAYAGG)\\w*\\(");

    /** The job reads the clock or draws random values. */
    final boolean hasChance;

    /**
     * An operator that follows the order of arrival, as ROW_NUMBER does among ties, gets its rows
     * from one that emits several keys in no fixed order.
     */
    final boolean hasOpenOrder;

    final boolean callsUserFunction;

    Nondeterminism(SqlJob job, Dataflow dataflow) {
        String plan =
                dataflow.operators().map(operator -> operator.description).collect(joining("\n"));
        List<String> called =
                job.functionNames().stream().filter(name -> calls(plan, name)).collect(toList());
        callsUserFunction = !called.isEmpty();
        hasChance =
                BUILT_IN_CHANCE.matcher(plan).find()
                        || !called.stream().allMatch(job::isDeterministic);
        hasOpenOrder =
                dataflow.operators()
                        .anyMatch(
                                operator ->
                                        operator.followsKeyed
                                                && FOLLOWS_ARRIVAL
                                                        .matcher(operator.description)
                                                        .find());
    }

    static boolean calls(String description, String function) {
        return Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(function) + "\\(")
                .matcher(description)
                .find();
    }
}
