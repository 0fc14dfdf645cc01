package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.core.result.Result;
import java.util.Map;
import java.util.Set;

/**
 * What {@link QueryAssert#obeysLaws()} has shown. Further assertions on the query can follow it.
 */
public final class QueryReport extends QueryAssert {
    private final Result result;
    private final String text;

    QueryReport(QueryAssert query, Result result, String text) {
        super(query);
        this.result = result;
        this.text = text;
    }

    /** The laws under which some job was disrupted, and ended the same. */
    public Set<QueryLaw> passedLaws() {
        return ConstantNames.asSet(QueryLaw.class, result.laws.passed());
    }

    /** The laws that were ignored, did not apply or proved nothing, each with the reason. */
    public Map<QueryLaw, String> skippedLaws() {
        return ConstantNames.asMap(QueryLaw.class, result.laws.skipped());
    }

    @Override
    public String toString() {
        return text;
    }
}
