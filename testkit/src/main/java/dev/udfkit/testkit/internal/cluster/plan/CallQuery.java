package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** The queries that call a scalar or table function. Each selects the row's key first. */
enum CallQuery {
    COLUMNS("SELECT %1$s, %2$s FROM %3$s"),
    LITERALS("SELECT %1$s, %2$s FROM %3$s"),
    WATERMARK(PushedWatermark.QUERY),
    CROSS_JOIN("SELECT %1$s, t.* FROM %3$s CROSS JOIN LATERAL TABLE(%2$s) AS t"),
    LEFT_JOIN("SELECT %1$s, t.* FROM %3$s LEFT JOIN LATERAL TABLE(%2$s) AS t ON TRUE");

    private final String template;

    CallQuery(String template) {
        this.template = template;
    }

    static Set<CallQuery> of(Target target) {
        if (target.kind() == FunctionKind.TABLE) {
            return EnumSet.of(CROSS_JOIN, LEFT_JOIN);
        }
        return EnumSet.range(
                COLUMNS, PushedWatermark.appliesTo(target.signature()) ? WATERMARK : LITERALS);
    }

    /** Only a query on literals holds the rows themselves. */
    String sql(Signature signature, List<Struct> rows) {
        StringJoiner calls = new StringJoiner(", ");
        if (this == LITERALS) {
            rows.forEach(
                    row ->
                            calls.add(
                                    Query.FUNCTION
                                            + "("
                                            + String.join(", ", literals(signature, row))
                                            + ")"));
        } else {
            calls.add(new Columns(signature).call());
        }
        return String.format(template, Columns.KEY, calls, Columns.INPUT);
    }

    /** The answer to one call, from the query's rows by key. */
    @Nullable Object actual(Signature signature, int call, Map<Object, List<Struct>> byKey) {
        switch (this) {
            case COLUMNS:
                return requireNonNull(byKey.get(call)).get(0).get(1);
            case LITERALS:
                return requireNonNull(byKey.get(0)).get(0).get(1 + call);
            case WATERMARK:
                return requireNonNull(byKey.get(call + 1)).get(0).get(1);
            default:
                return byKey.getOrDefault(call, List.of()).stream()
                        .map(joined -> emittedRow(signature, joined))
                        .collect(toList());
        }
    }

    /** What the query makes of a right answer. */
    @Nullable Object expected(Signature signature, @Nullable Object answer) {
        if (this == LEFT_JOIN && List.of().equals(answer)) {
            Struct nulls = new Struct(Collections.nCopies(1 + signature.result().columns(), null));
            return Collections.singletonList(emittedRow(signature, nulls));
        }
        return this == WATERMARK ? PushedWatermark.of(answer) : answer;
    }

    static List<String> literals(Signature signature, Struct row) {
        List<String> literals = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            LogicalType type = signature.arguments().get(i).logicalType();
            literals.add(
                    signature.literals().containsKey(i)
                            ? SqlLiterals.bare(row.get(i), type)
                            : SqlLiterals.typed(row.get(i), type));
        }
        return literals;
    }

    private static @Nullable Object emittedRow(Signature signature, Struct joined) {
        return signature.result().isComposite()
                ? new Struct(joined.fields().subList(1, joined.size()))
                : joined.get(1);
    }
}
