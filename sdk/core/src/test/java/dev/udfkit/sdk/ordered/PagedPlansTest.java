package dev.udfkit.sdk.ordered;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;

import dev.udfkit.testkit.Change;
import dev.udfkit.testkit.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Small groups of short values never leave the root page. These do, in Flink's own plans. */
class PagedPlansTest {
    public static class Digest extends OrderedAggregate<String, Integer> {
        @Override
        protected Integer compute(OrderedValues<String> values) {
            return List.of(
                            values.size(),
                            values.distinctCount(),
                            values.smallest(),
                            values.get(values.size() / 2),
                            values.largest())
                    .hashCode();
        }
    }

    public static class Listing extends OrderedTableAggregate<String, String> {
        @Override
        protected Stream<String> compute(OrderedValues<String> values) {
            return values.descending().limit(5);
        }
    }

    @Test
    void longValuesObeyTheLaws() {
        assertThatAggregate(Digest.class).withGenerator(0, PagedPlansTest::longValue).obeysLaws();
        assertThatTableAggregate(Listing.class)
                .withGenerator(0, PagedPlansTest::longValue)
                .obeysLaws();
    }

    @Test
    void aGroupOfManyPagesIsRightWherePartialResultsAreMerged() {
        checkManyPages(Plan.TWO_PHASE_PARALLEL, Plan.HOP, Plan.SESSION, Plan.BATCH_TWO_PHASE);
    }

    @Test
    @Tag("slow")
    void aGroupOfManyPagesIsRightInEveryPlan() {
        checkManyPages();
    }

    private static void checkManyPages(Plan... plans) {
        Random random = new Random(1);
        List<String> live = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            if (i % 4 == 3) {
                changes.add(delete(live.remove(random.nextInt(live.size()))));
            } else {
                String value =
                        i % 10 == 0 ? longValue(random) : "x".repeat(50) + random.nextInt(1_000);
                live.add(value);
                changes.add(insert(value));
            }
        }
        live.sort(null);
        int expected =
                List.of(
                                (long) live.size(),
                                live.stream().distinct().count(),
                                live.get(0),
                                live.get(live.size() / 2),
                                live.get(live.size() - 1))
                        .hashCode();

        assertThatAggregate(Digest.class).onCluster(plans).given(changes).returns(expected);
    }

    private static String longValue(Random random) {
        return "x".repeat(random.nextBoolean() ? 70 : 1_100) + random.nextInt(10);
    }
}
