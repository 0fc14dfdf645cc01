package dev.udfkit.testkit.upgrade;

import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Reports;
import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.samples.DistinctUsers;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class UpgradeTest {
    /** Written by version 0.1.0. It must never be recorded again. */
    private static final Path FORMAT_1 = Path.of("src/test/resources/state/DistinctUsers.state");

    @TempDir Path directory;

    @ParameterizedTest
    @MethodSource("dev.udfkit.testkit.upgrade.Versions#all")
    void changeGetsItsVerdictWithTheFieldNamed(Versions versions) throws IOException {
        Path file = directory.resolve("Mean.state");
        try (URLClassLoader before = Versions.load(versions.before(), directory.resolve("before"));
                URLClassLoader after =
                        Versions.load(versions.after(), directory.resolve("after"))) {
            recording(() -> assertThatAggregate(() -> Versions.create(before)).canRestore(file));

            Runnable check =
                    () -> assertThatAggregate(() -> Versions.create(after)).canRestore(file);

            if (versions.restores()) {
                check.run();
            } else {
                String report = failureOf(check).getMessage();
                assertThat(report)
                        .startsWith("Mean cannot restore the state in Mean.state")
                        .contains(versions.named());
                if (versions.name().equals("RAW class renames a field")) {
                    assertMatchesFile("upgrade", report);
                }
            }
        }
    }

    @Test
    void fileOfFormatOneOpens() {
        assertThatAggregate(DistinctUsers.class).canRestore(FORMAT_1);
    }

    @Test
    void changeThatOnlyLaterRowsRevealIsFound() {
        Path file = directory.resolve("WeightedAvg.state");
        recording(() -> assertThatAggregate(WeightedAvg.class).canRestore(file));

        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.EmptyRetract.class)
                                                .canRestore(file)))
                .hasMessageContaining("then retract of the first");
    }

    @Test
    void overloadsAndTableAggregatesAreRecorded() {
        recording(
                () ->
                        assertThatAggregate(Unusual.CountArguments.class)
                                .canRestore(directory.resolve("a.state")));
        recording(
                () ->
                        assertThatTableAggregate(Unusual.TopTwo.class)
                                .canRestore(directory.resolve("new/b.state")));

        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(Unusual.Overloaded.class)
                                                .canRestore(directory.resolve("a.state"))))
                .hasMessageContaining("it no longer takes (");
        assertThat(directory.resolve("new/b.state"))
                .content()
                .contains("field | BIGINT | accumulator.counts[key]");
    }

    @Test
    void fileIsWrittenOnlyOnRequestAndNeverReplaced() throws IOException {
        Path file = directory.resolve("f.state");
        assertThat(failureOf(() -> assertThatAggregate(WeightedAvg.class).canRestore(file)))
                .hasMessageContaining("-Dudfkit.record=true");
        assertThat(file).doesNotExist();

        Files.copy(FORMAT_1, file);
        recording(
                () ->
                        assertThat(
                                        failureOf(
                                                () ->
                                                        assertThatAggregate(WeightedAvg.class)
                                                                .canRestore(file)))
                                .hasMessageContaining("another type"));
        assertThat(file).hasSameBinaryContentAs(FORMAT_1);
    }

    @Test
    void fileAsEditorsAndGitSaveItOpens() throws IOException {
        Path file =
                Files.writeString(
                        directory.resolve("f.state"),
                        "\uFEFF" + Files.readString(FORMAT_1).replace("\n", " \r\n") + "\r\n");

        assertThatAggregate(DistinctUsers.class).canRestore(file);
    }

    @Test
    void damagedFileIsAClearFailure() throws IOException {
        String good = Files.readString(FORMAT_1);
        assertThat(failureWith("")).contains("is not a state file");
        assertThat(failureWith(good.substring(0, good.length() / 2))).contains("is damaged");
        assertThat(failureWith(good.replace("BIGINT", "INT"))).contains("is damaged");
        assertThat(failureWith(good.replace("udfkit-state | 1", "udfkit-state | 3")))
                .contains("has format 3, and this udfkit reads formats up to 2");
    }

    private String failureWith(String content) throws IOException {
        Path file = Files.writeString(directory.resolve("damaged.state"), content);
        return failureOf(() -> assertThatAggregate(DistinctUsers.class).canRestore(file))
                .getMessage();
    }

    private static void recording(Runnable check) {
        Reports.withProperty("udfkit.record", true, check);
    }
}
