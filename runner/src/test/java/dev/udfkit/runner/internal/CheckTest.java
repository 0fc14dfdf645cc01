package dev.udfkit.runner.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two jars go through the command once each. */
class CheckTest {
    @TempDir static Path folder;
    private static Run shop;
    private static Run odd;

    @BeforeAll
    static void check() throws Exception {
        shop =
                Run.of(
                        Jars.build("shop", folder),
                        "module.0.sources=" + Jars.SOURCES.resolve("shop"));
        odd =
                Run.of(
                        Jars.build("odd", folder, Jars.build("library", folder)),
                        "udfkit.scenarios=300",
                        "udfkit.ignoring=NullArguments");
    }

    @Test
    void endsWithALineForEachFunctionAndFails() throws IOException {
        assertThat(shop.passed()).isFalse();
        assertThat(shop.output())
                .contains("This runs their code", "4/4 com.acme.shop.StockLevel")
                .containsSubsequence(Files.readAllLines(Jars.SOURCES.resolve("shop.txt")));
        assertThat(shop.line("Discount")).startsWith("passed com.acme.shop.Discount: obeys");
    }

    @Test
    void junitXmlHasACaseForEachFunctionAndTheJarWorstFirst() throws Exception {
        Map<String, String> cases = shop.cases();

        assertThat(cases.keySet())
                .containsExactly(
                        "com.acme.shop.MeanPrice",
                        "com.acme.shop.StockLevel",
                        "com.acme.shop.Basket",
                        "com.acme.shop.Discount",
                        "shop.jar");
        assertThat(cases.get("com.acme.shop.MeanPrice"))
                .startsWith("failure [Merge]")
                .contains("assertThatAggregate(MeanPrice.class)");
        assertThat(cases.get("com.acme.shop.StockLevel"))
                .startsWith("skipped")
                .contains("-Dudfkit.allow=com.acme.shop.StockLevel");
        assertThat(cases.get("com.acme.shop.Basket"))
                .startsWith("system-out obeys")
                .contains(".orderSensitive()");
    }

    @Test
    void sarifPutsAFindingOnItsLine() throws IOException {
        JsonNode worst =
                new ObjectMapper()
                        .readTree(shop.reports().resolve("report.sarif").toFile())
                        .at("/runs/0/results/0");
        JsonNode place = worst.at("/locations/0/physicalLocation");
        Path source = Jars.SOURCES.resolve("shop/com/acme/shop/MeanPrice.java");

        assertThat(worst.get("ruleId").asText()).isEqualTo("Merge");
        assertThat(worst.get("level").asText()).isEqualTo("error");
        assertThat(place.at("/artifactLocation/uri").asText())
                .endsWith("src/test/resources/shop/com/acme/shop/MeanPrice.java");
        assertThat(
                        String.join(
                                "",
                                Files.readAllLines(source)
                                        .subList(0, place.at("/region/startLine").asInt())))
                .contains("void merge(");
    }

    @Test
    void readerGetsBytesFromItsSiblingAndEverydayAnswersShowWhatNoLawKnows() throws Exception {
        Run run = Run.of(Jars.build("sketches", folder), "udfkit.scenarios=300");

        assertThat(run.passed()).as(run.output()).isTrue();
        assertThat(run.page()).contains("Its samples are results of Seal");
        assertThat(run.page().replaceAll("<[^>]*>", " "))
                .containsPattern("\\(2024-01-08 \\[Mon]\\) +2024-01-01");
    }

    @Test
    void theSdksOwnClassesAreNoFunctionsOfTheUsers() throws Exception {
        assertThat(odd.cases().keySet())
                .isNotEmpty()
                .noneMatch(name -> name.startsWith("dev.udfkit."));
    }

    @Test
    void thePageSaysWhichQueriesAFaultPutsAtRisk() throws IOException {
        String meanPrice =
                StringUtils.substringBetween(
                        shop.page(), "<h2>MeanPrice</h2>", "Back to the verdicts");

        assertThat(meanPrice.replaceAll("<[^>]*>", ""))
                .contains(
                        "(INT) → DOUBLE",
                        "GROUP BY yes",
                        "HOP at risk: Merge",
                        "Updating input no: it has no retract method");
    }

    @Test
    void thePageShowsALineThatNeverRanInItsSource() throws IOException {
        assertThat(shop.line("Discount")).containsPattern("ran \\d of \\d lines$");
        assertThat(shop.page())
                .contains("com/acme/shop/Discount.java, line 12")
                .containsPattern("never-ran\" data-number=\"12\"> +return 50;")
                .containsOnlyOnce("line never-ran");
    }

    @Test
    void thePagePlotsAStateThatGrowsAndOneThatDoesNot() throws IOException {
        String state = "State of a group: (\\d+ B) at 10 rows, ";

        assertThat(StringUtils.substringAfter(shop.page(), "<h2>Basket</h2>"))
                .containsPattern(state + "[\\d.]+ [kM]B at");
        assertThat(
                        StringUtils.substringBetween(
                                shop.page(), "<h2>MeanPrice</h2>", "Back to the verdicts"))
                .containsPattern(state + "\\1 at");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "CallsLibrary   | inconclusive | needs library.Library",
                "ExtendsLibrary | inconclusive | needs library.Library",
                "TakesRaw       | inconclusive | RAW",
                "NeedsArguments | not run      | no public constructor",
                "NeedsParameter | inconclusive | FunctionContext.getJobParameter",
                "NeedsVariable  | inconclusive | System.getenv",
                "NeverOpens     | crash        | throws in open",
                "Inner          | not run      | no public constructor",
                "Base           | not run      | base class",
                "1              | not run      | anonymous",
                "Derived        | passed       | obeys",
                "TakesNoNull    | passed       | obeys",
                "WrongRetract   | wrong        | [RetractMismatch]"
            })
    void tellsAFaultFromWhatItCouldNotCheck(String function, String grade, String words) {
        assertThat(odd.line("odd.Odd$" + function)).startsWith(grade + " ").contains(words);
    }

    @Test
    void aMissingLibraryGetsItsRemedy() throws Exception {
        assertThat(odd.cases().get("odd.Odd$CallsLibrary"))
                .startsWith("error")
                .contains("-Dudfkit.libraries");
        assertThat(odd.cases().get("odd.jar"))
                .startsWith("failure [MissingClass]")
                .contains("-Dudfkit.libraries");
    }

    @Test
    void aFunctionsTextStaysText() throws Exception {
        String shown = "<img src=x onerror=alert(1)> ]]> \\u0000 \\u001B[31m \\uD800";

        assertThat(odd.cases().get("odd.Odd$Markup")).contains(shown);
        assertThat(odd.output()).contains(shown);
        assertThat(odd.reports().resolve("summary.md"))
                .content(UTF_8)
                .contains("onerror")
                .doesNotContainPattern("(?<!\\\\)<img");
        assertThat(
                        new ObjectMapper()
                                .readTree(odd.reports().resolve("report.sarif").toFile())
                                .findValuesAsText("text"))
                .anyMatch(text -> text.contains("<img src=x onerror=alert(1)> \\]\\]>"));
        assertThat(odd.page()).contains("&lt;img src").doesNotContain("<img");
    }
}
