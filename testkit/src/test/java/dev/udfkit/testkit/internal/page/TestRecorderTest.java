package dev.udfkit.testkit.internal.page;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.udfkit.testkit.samples.DistinctUsers;
import dev.udfkit.testkit.samples.MeanLatency;
import dev.udfkit.testkit.samples.PeakValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

class TestRecorderTest {
    @TempDir Path folder;

    /** Surefire leaves out a static nested class. */
    static class UsersTests {
        @Test
        void passes() {
            assertThatAggregate(DistinctUsers.class).given(insert("a"), insert("a")).returns(1L);
        }

        @Test
        void fails() {
            assertThatAggregate(MeanLatency.class).obeysLaws();
        }

        @Test
        void expectsAFault() {
            assertThatThrownBy(() -> assertThatAggregate(PeakValue.class).obeysLaws())
                    .hasMessageContaining("[Retraction]");
        }
    }

    @Test
    void theRunsOfOneBuildShareAPageOfTheChecksThatCount() {
        List.of("passes", "fails", "expectsAFault").forEach(this::launch);

        assertThat(folder.resolve(ReportPage.JUNIT))
                .content()
                .contains("tests=\"2\" failures=\"1\"", "passes 1 example", "[Merge] MeanLatency")
                .doesNotContain("PeakValue");
    }

    @Test
    void anEarlierBuildIsForgotten() throws IOException {
        launch("fails");
        byte[] store = Files.readAllBytes(folder.resolve(".entries"));
        store[0]++;
        Files.write(folder.resolve(".entries"), store);

        launch("passes");

        assertThat(folder.resolve(ReportPage.JUNIT))
                .content()
                .contains("tests=\"1\" failures=\"0\"");
    }

    private void launch(String test) {
        System.setProperty("udfkit.reports", folder.toString());
        try {
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(selectMethod(UsersTests.class, test))
                                    .build());
        } finally {
            System.clearProperty("udfkit.reports");
        }
    }
}
