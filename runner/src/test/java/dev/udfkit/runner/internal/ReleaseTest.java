package dev.udfkit.runner.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.udfkit.testkit.internal.command.Testkit;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The comparison of two versions of a project, and Flink's own verdict on their state. */
@Tag("slow")
class ReleaseTest {
    private static final List<String> BACKENDS = List.of("hashmap", "rocksdb");

    @TempDir static Path folder;
    private static TwoVersions shop;
    private static Run run;

    @BeforeAll
    static void compare() throws Exception {
        shop = TwoVersions.of("Shop", folder);
        run = shop.compare();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
        changed | Retired is gone
        changed | ReadsKey now reads the column key of input.
        changed | ReadsKey answers differently
        changed | NeedsAnArgument can no longer be created from SQL
        changed | NeedsAParameter now fails to open
        changed | NowPrimitive now declares argument 0 of (INT) NOT NULL
        changed | NewOverload answers differently: eval(0) gave "long 0", and now gives "int 0"
        changed | Reordered took its arguments in the order [input, low, open]
        changed | Reordered kept sum for ever, and now keeps it for 1 d
        changed | WiderInCents took (SMALLINT), and now casts that to (INT). The cast can add an operator
        wrong   | WiderInCents cannot restore the state of the released version: it goes on to a wrong result
        changed | EmptyIsNull answers differently: an empty group gave 0, and now gives NULL
        changed | LosesAnOverload no longer takes (STRING, BOOLEAN)
        changed | NarrowerArgument took (DECIMAL(12, 2)), and now casts that to the narrower (DECIMAL(8, 2))
        changed | NarrowerResult gave DECIMAL(14, 2) for (INT), and now gives DECIMAL(12, 2)
        changed | Exclaim was the class shop.Shop$Shout, and is now shop.Shop$Exclaim
        changed | LosesRetract no longer takes updates
        changed | Rounding answers differently: eval(
        changed | NewSpecialCase answers differently: eval("LU-INTERNAL") gave 11, and now gives 0
        changed | RemovedSpecialCase answers differently: eval(770001234) gave -1, and now gives 385000617
        changed | NowRefuses now throws: eval("") gave "", and now throws IllegalArgumentException: empty
        changed | OtherRank answers differently: +I(
        wrong   | NewField cannot restore the state of the released version: Flink rejects a savepoint whose accumulator has another type. accumulator.rows is new
        wrong   | MovedClass cannot restore the state of the released version: Flink rejects a savepoint whose accumulator has another type. accumulator was shop.Shop$Sum
        wrong   | OtherUnit cannot restore the state of the released version: it goes on to a wrong result
        wrong   | StateGainsAField cannot restore the state of the released version: Flink rejects the savepoint. seen.last is new
        wrong   | StateIsRenamed cannot restore the state of the released version: it goes on to a wrong result, and Flink would not notice. rows is gone
        """)
    void changeIsNamed(String label, String start) {
        assertThat(differences(run)).anyMatch(line -> line.startsWith(label + " " + start));
    }

    @Test
    void nothingElseIsNamed() {
        assertThat(run.passed()).isFalse();
        assertThat(differences(run))
                .filteredOn(line -> line.contains(" Same"))
                .containsExactly(
                        "not compared SameByChance: its results could not be compared, since it says that it is not deterministic.");
        assertThat(differences(run)).noneMatch(line -> line.startsWith("inconclusive "));
    }

    @Test
    void reportsOpenWithTheDifferences() throws Exception {
        assertThat(run.reports().resolve("summary.md"))
                .content()
                .containsSubsequence(
                        " differences from released.jar",
                        "- **wrong**: ",
                        "- **changed**: ",
                        "### Verdicts");
        assertThat(run.page())
                .containsSubsequence(" differences from released.jar", "Retired is gone", "<nav");
        assertThat(run.reports().resolve("junit.xml")).content().contains("type=\"changed\"");
    }

    @Test
    void baselineAcceptsThisDifferenceAndNoOther() throws Exception {
        String[] options = {
            "udfkit.only=Rounding,Retired",
            "udfkit.failOn=wrong",
            "udfkit.baseline=" + folder.resolve("udfkit.yaml")
        };
        assertThat(shop.compare(ArrayUtils.add(options, "udfkit.record=true")).output())
                .contains("Recorded 2 findings");
        Run accepted = shop.compare(ArrayUtils.add(options, "udfkit.seed=5"));
        assertThat(accepted.passed()).isTrue();
        assertThat(differences(accepted)).hasSize(2).allMatch(line -> line.startsWith("accepted "));
        assertThat(
                        new TwoVersions(
                                        /* released= */ shop.current(),
                                        /* current= */ shop.released())
                                .compare(options)
                                .passed())
                .isFalse();
    }

    @Test
    void jarThatCannotBeComparedIsRefused() throws Exception {
        assertThat(
                        new TwoVersions(
                                        Files.writeString(folder.resolve("page.jar"), "<html>"),
                                        shop.current())
                                .compare()
                                .output())
                .contains("page.jar is not a jar");
        assertThat(
                        new TwoVersions(Jars.build("sketches", folder), shop.current())
                                .compare()
                                .output())
                .contains("shares no function with current.jar");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NewField",
                "MovedClass",
                "OtherUnit",
                "StateGainsAField",
                "StateIsRenamed",
                "OtherRank",
                "SameWithFieldsReordered",
                "SameWithAHelper"
            })
    void realRestoreAgrees(String name) throws IOException {
        for (String backend : BACKENDS) {
            Path savepoint = folder.resolve(name + backend);
            RealRestore.stop(shop.released(), "shop.Shop$" + name, backend, savepoint);
            assertThat(
                            RealRestore.restores(
                                    shop.current(), "shop.Shop$" + name, backend, savepoint))
                    .as(backend)
                    .isEqualTo(restores(run, name));
        }
    }

    /** The property names a file with the class path of these tests on Flink 1.20.3. */
    @Test
    void moveFromFlink1NamesWhatFlinkHasChanged() throws Exception {
        String onFlink1 =
                Files.readString(Path.of(System.getProperty("flink1.classpath"))).strip()
                        + File.pathSeparator
                        + Path.of("target/classes").toAbsolutePath()
                        + File.pathSeparator
                        + Path.of("target/test-classes").toAbsolutePath();
        Path jar = TwoVersions.of("Old", folder.resolve("old"), Path.of(onFlink1)).released();
        Run moved =
                new TwoVersions(jar, jar)
                        .compare("udfkit.againstFlink=1.20.3", "released.runner=" + onFlink1);

        assertThat(differences(moved))
                .filteredOn(line -> !line.startsWith("not compared"))
                .hasSize(3)
                .allMatch(line -> line.contains("Flink has changed, not the function."))
                .anyMatch(
                        line ->
                                line.startsWith("wrong InKryo ")
                                        && line.contains("accumulator.seen"))
                .anyMatch(line -> line.contains("Configuration.setInteger(String, int)"))
                .anyMatch(line -> line.startsWith("changed OldTypes "));

        List<String> stops = new ArrayList<>(List.of(jar.toString()));
        List.of("InKryo", "InFields")
                .forEach(
                        name ->
                                BACKENDS.forEach(
                                        backend ->
                                                stops.addAll(
                                                        List.of(
                                                                "shop.Old$" + name,
                                                                backend,
                                                                folder.resolve(name + backend)
                                                                        .toString()))));
        assertThat(
                        Testkit.newJvm(
                                        List.of("-XX:TieredStopAtLevel=1"),
                                        onFlink1,
                                        RealRestore.class,
                                        stops.toArray(String[]::new))
                                .redirectErrorStream(true)
                                .redirectOutput(folder.resolve("log").toFile())
                                .start()
                                .waitFor())
                .as(() -> contentOf(folder.resolve("log").toFile()))
                .isZero();
        for (String name : List.of("InKryo", "InFields")) {
            for (String backend : BACKENDS) {
                assertThat(
                                RealRestore.restores(
                                        jar,
                                        "shop.Old$" + name,
                                        backend,
                                        folder.resolve(name + backend)))
                        .as(name + " on " + backend)
                        .isEqualTo(restores(moved, name));
            }
        }
    }

    private static boolean restores(Run compared, String name) {
        return differences(compared).stream()
                .noneMatch(line -> line.contains(" " + name + " cannot restore"));
    }

    /** The lines that open the summary in the terminal. */
    private static List<String> differences(Run compared) {
        return compared.output()
                .lines()
                .map(line -> StringUtils.normalizeSpace(line.replaceFirst("^\\[\\w+]", "")))
                .dropWhile(line -> !line.contains(" from released.jar"))
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .toList();
    }
}
