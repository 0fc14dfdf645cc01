package dev.udfkit.testkit.internal.junit;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.udfkit.testkit.Sql;
import dev.udfkit.testkit.SqlExtension;
import dev.udfkit.testkit.internal.page.ReportPage;
import dev.udfkit.testkit.samples.DistinctUsers;
import dev.udfkit.testkit.samples.MeanLatency;
import dev.udfkit.testkit.samples.PeakValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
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
        @ExtendWith(SqlExtension.class)
        void wrongSum(Sql sql) {
            sql.assertThatQuery("SELECT 1 + 1").hasRows(row(3));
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
    void aFailedTestOfSqlIsOnThePage() {
        launch("wrongSum");

        assertThat(folder.resolve(ReportPage.JUNIT))
                .content()
                .contains("failures=\"1\"", "UsersTests.wrongSum", "ends with other rows");
        assertThat(folder.resolve(ReportPage.HTML)).content().contains("1 SQL test");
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
                                    .selectors(
                                            selectMethod(
                                                    UsersTests.class,
                                                    Stream.of(UsersTests.class.getDeclaredMethods())
                                                            .filter(
                                                                    method ->
                                                                            method.getName()
                                                                                    .equals(test))
                                                            .findFirst()
                                                            .orElseThrow()))
                                    .build());
        } finally {
            System.clearProperty("udfkit.reports");
        }
    }
}
