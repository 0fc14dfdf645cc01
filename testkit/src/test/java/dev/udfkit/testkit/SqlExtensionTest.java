package dev.udfkit.testkit;

import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

class SqlExtensionTest {
    @Test
    void testThatRunsNoQueryFails() {
        assertThat(failureIn(ForgetsItsQuery.class))
                .hasMessageStartingWith("The test ran no query");
    }

    @Test
    void queryWithoutAnAssertionMustStillRun() {
        assertThat(failureIn(ForgetsItsAssertion.class)).hasMessageContaining("makes the job fail");
    }

    private static Throwable failureIn(Class<?> test) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(test))
                                .build(),
                        listener);
        assertThat(listener.getSummary().getFailures()).hasSize(1);
        return listener.getSummary().getFailures().get(0).getException();
    }

    /** Run only by a test above. */
    @ExtendWith(SqlExtension.class)
    static class ForgetsItsAssertion {
        @Test
        void divides(Sql sql) {
            var unused =
                    sql.table("numbers", "n INT", insert(0))
                            .assertThatQuery("SELECT 1 / n FROM numbers");
        }
    }

    /** Run only by a test above. */
    @ExtendWith(SqlExtension.class)
    static class ForgetsItsQuery {
        @Test
        void setsUpOnly(Sql sql) {
            sql.table("words", "word STRING", insert("a"));
        }
    }
}
