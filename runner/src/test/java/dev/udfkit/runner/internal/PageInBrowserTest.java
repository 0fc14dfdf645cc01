package dev.udfkit.runner.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.page.ReportPage;
import dev.udfkit.testkit.internal.page.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Leaves its screenshots in target/screenshots. The one named manual is docs/report.png. */
@Tag("slow")
class PageInBrowserTest {
    private static final Path SCREENSHOTS = Path.of("target/screenshots");
    private static final String MARKUP =
            "</pre><img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>{{seed}}";
    // WebDriver's codes for these keys.
    private static final String ENTER = "\uE007";
    private static final String CONTROL = "\uE009";

    private static final String SHOWN =
            "[...document.querySelectorAll('nav li')].filter(row => row.checkVisibility())";

    /** The least ratio of luminance between a text and what lies behind it. */
    private static final String CONTRAST =
            """
            (() => {
              const pen = document.createElement('canvas').getContext('2d', {willReadFrequently: true});
              const luminance = colors => {
                colors.forEach(color => { pen.fillStyle = color; pen.fillRect(0, 0, 1, 1); });
                const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(value => ((value / 255 + .055) / 1.055) ** 2.4);
                return .2126 * r + .7152 * g + .0722 * b + .05;
              };
              const behind = part => part ? [...behind(part.parentElement), getComputedStyle(part).backgroundColor] : [];
              return Math.min(...[...document.querySelectorAll('body :is(p, b, span, h3, h4, pre, li)')].map(part => {
                const ratio = luminance([getComputedStyle(part).color]) / luminance(behind(part));
                return part.textContent ? Math.max(ratio, 1 / ratio) : 21;
              }));
            })()""";

    @TempDir static Path folder;
    private static Browser browser;
    private static Path shop;

    @BeforeAll
    static void start() throws Exception {
        shop =
                Run.of(
                                Jars.build("shop", folder),
                                "module.0.sources=" + Jars.SOURCES.resolve("shop"))
                        .reports()
                        .resolve(ReportPage.HTML);
        browser = new Browser(Path.of("target/chromium-" + UUID.randomUUID()).toAbsolutePath());
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"1280, light", "1280, dark", "360, light", "360, dark"})
    void fitsTheScreenAndCanBeRead(int width, String scheme) throws Exception {
        browser.open(shop, width, 4200, scheme);
        browser.screenshot(SCREENSHOTS.resolve(width + "-" + scheme + ".png"));

        assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
                .isEqualTo(width);
        assertThat(browser.evaluate(CONTRAST).asDouble()).isBetween(4.5, 21.0);
        assertThat(
                        browser.evaluate(
                                        "+getComputedStyle(document.body).backgroundColor.match(/\\d+/) < 128")
                                .asBoolean())
                .isEqualTo(scheme.equals("dark"));
        assertThat(browser.console()).isEmpty();
    }

    @Test
    void opensOnTheWorstVerdictAndLoadsNothingElse() throws Exception {
        browser.open(shop, 980, 1222, "light");
        browser.screenshot(SCREENSHOTS.resolve("manual.png"));

        assertThat(browser.evaluate(SHOWN + "[0].innerText").asText())
                .contains("MeanPrice", "[Merge]");
        assertThat(
                        browser.evaluate(
                                        "document.querySelectorAll('[src], [href]:not([href^=\"#\"])').length")
                                .asInt())
                .isZero();
    }

    @Test
    void findsOneOfFiveHundredFunctionsAndShowsItsMarkupAsText() throws Exception {
        List<Result> results = new ArrayList<>();
        for (int i = 0; i < 499; i++) {
            results.add(
                    new Result(
                            Result.Of.FUNCTION,
                            "com.acme.warehouse.analytics.functions.generated.Function" + i));
        }
        results.add(
                new Result(Result.Of.FUNCTION, MARKUP)
                        .add(
                                new Finding("", MARKUP)
                                        .ranked(Grade.WRONG)
                                        .note("  " + MARKUP.repeat(9))
                                        .note(MARKUP)));
        new ReportPage(MARKUP, results, result -> new SourceFiles(List.of()), true).write(folder);
        browser.open(folder.resolve(ReportPage.HTML), 360, 800, "light");

        assertThat(browser.evaluate(SHOWN + ".length").asInt()).isEqualTo(500);
        assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt()).isEqualTo(360);
        assertThat(browser.evaluate("document.title").asText()).startsWith(MARKUP);
        assertThat(browser.evaluate("document.querySelector('h3').innerText").asText())
                .startsWith(MARKUP);
        assertThat(browser.evaluate("document.querySelectorAll('img, script').length").asInt())
                .isOne();

        browser.type("#filter", "function437");
        assertThat(browser.evaluate(SHOWN + ".length").asInt()).isOne();

        browser.click("nav li:not([hidden]) a");
        assertThat(
                        browser.evaluate(
                                        "document.querySelector('details[open]:not([hidden]) h2').innerText")
                                .asText())
                .isEqualTo("Function437");
        assertThat(browser.console()).isEmpty();
    }

    @Test
    void listsTheWorstFirstAndKeepsItsLinksInTheNextRun() throws Exception {
        browser.open(
                pageOf(
                        faulty("Apple", "NullArguments", Grade.FRAGILE),
                        faulty("Mango", "ValidInput", Grade.CRASH),
                        faulty("Quince", "Merge", Grade.WRONG)),
                980,
                800,
                "light");
        assertThat(namesShown()).isEqualTo("Quince,Mango,Apple");
        String link = browser.evaluate(SHOWN + "[1].querySelector('a').hash").asText();

        browser.open(
                pageOf(
                        faulty("Fig", "Merge", Grade.WRONG),
                        faulty("Lime", "Merge", Grade.WRONG),
                        new Result(Result.Of.FUNCTION, "com.acme.Mango")),
                980,
                800,
                "light");
        browser.evaluate("location.hash = '" + link + "'");
        assertThat(browser.evaluate("document.querySelector(':target h2').innerText").asText())
                .isEqualTo("Mango");
    }

    @ParameterizedTest
    @CsvSource({"fault, Quince", "retraction, Quince", "locale, Apple", "wrong merge, Quince"})
    void filtersByWholeWordsAndByEveryLaw(String typed, String name) throws Exception {
        browser.open(
                pageOf(
                        faulty("Apple", "DefaultLocale", Grade.ADVICE),
                        faulty("Quince", "Merge", Grade.WRONG)
                                .add(new Finding("Retraction", "It trips.").ranked(Grade.FRAGILE))),
                980,
                800,
                "light");
        browser.type("#filter", typed);

        assertThat(namesShown()).isEqualTo(name);
    }

    @Test
    void copiesATestByKeyboard() throws Exception {
        browser.open(shop, 980, 800, "light");
        browser.type("button.copy", ENTER);
        browser.type("#filter", CONTROL + "v");

        assertThat(browser.evaluate("document.getElementById('filter').value").asText())
                .contains(
                        "import com.acme.shop.MeanPrice;", "assertThatAggregate(MeanPrice.class)");
    }

    @Test
    void printsEveryFunctionAndCutsNoCodeOff() throws Exception {
        browser.open(shop, 600, 800, "light");
        browser.previewPrint();

        assertThat(
                        browser.evaluate(
                                        "[...document.querySelectorAll('.signature, pre')].every(part => part.checkVisibility())")
                                .asBoolean())
                .isTrue();
        assertThat(
                        browser.evaluate(
                                        "[...document.querySelectorAll('pre')].filter(code => code.scrollWidth > code.clientWidth).length")
                                .asInt())
                .isZero();
    }

    private static Result faulty(String name, String law, Grade grade) {
        return new Result(Result.Of.FUNCTION, "com.acme." + name)
                .add(new Finding(law, name + " goes astray.").ranked(grade));
    }

    private static Path pageOf(Result... results) throws IOException {
        Path reports = Files.createTempDirectory(folder, "page");
        new ReportPage(
                        "functions.jar",
                        List.of(results),
                        result -> new SourceFiles(List.of()),
                        true)
                .write(reports);
        return reports.resolve(ReportPage.HTML);
    }

    private static String namesShown() throws Exception {
        return browser.evaluate(SHOWN + ".map(row => row.querySelector('b').innerText).join()")
                .asText();
    }
}
