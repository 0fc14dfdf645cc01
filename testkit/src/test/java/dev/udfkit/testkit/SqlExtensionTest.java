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
        SummaryGeneratingListener listener = new SummaryGeneratingListener();

        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(ForgetsItsQuery.class))
                                .build(),
                        listener);

        assertThat(listener.getSummary().getFailures())
                .singleElement()
                .satisfies(
                        failure ->
                                assertThat(failure.getException())
                                        .hasMessageStartingWith("The test ran no query"));
    }

    /** Run only by the test above. */
    @ExtendWith(SqlExtension.class)
    static class ForgetsItsQuery {
        @Test
        void setsUpOnly(Sql sql) {
            sql.table("words", "word STRING", insert("a"));
        }
    }
}
