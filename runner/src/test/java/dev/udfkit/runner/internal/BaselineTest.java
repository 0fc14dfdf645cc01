package dev.udfkit.runner.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A team with old code adopts the command. */
class BaselineTest {
    private static final String TRIPS_OVER_NULL = "return text.trim();";

    @TempDir Path folder;

    @Test
    void onlyNewFindingsFailAndMendedOnesAreNamed() throws Exception {
        assertThat(check(TRIPS_OVER_NULL, "udfkit.record=true").passed()).isTrue();

        Run moved = check("\n\n\n" + TRIPS_OVER_NULL, "udfkit.seed=5");
        assertThat(moved.passed()).isTrue();
        assertThat(moved.line("old.Tidy")).startsWith("known ");

        Run worse = check("return text.trim().substring(2);");
        assertThat(worse.passed()).isFalse();
        assertThat(worse.line("old.Tidy")).startsWith("crash ").contains("[ValidInput]");

        Run mended = check("return text;");
        assertThat(mended.passed()).isTrue();
        assertThat(mended.output()).contains("mended: [old.Tidy, NullArguments");
    }

    @Test
    void knownCrashFailsOnceItIsWorseAndIsNotMendedByIgnoringIt() throws Exception {
        String cuts = "return text == null ? null : text.substring(0, %d);";
        check(cuts.formatted(1), "udfkit.record=true");

        Run worse = check(cuts.formatted(8));
        assertThat(worse.passed()).isFalse();
        assertThat(worse.output()).doesNotContain("mended");

        check(cuts.formatted(1), "udfkit.record=true", "udfkit.ignoring=ValidInput");
        assertThat(baseline()).content().contains("[old.Tidy, ValidInput, fragile, ");
    }

    @Test
    void settingThatDoesNotFitIsNotRecordedAway() throws Exception {
        Files.writeString(
                baseline(),
                "udfkit-baseline: 1\nsettings:\n- {function: Tidy, withRange: [0, 1, 9]}\n");

        assertThat(check("return text;", "udfkit.record=true").passed()).isFalse();
    }

    @Test
    void lineThatAFindingOffersSettlesIt() throws Exception {
        Files.writeString(baseline(), "udfkit-baseline: 1\nsettings:\n");
        Run before = check(TRIPS_OVER_NULL, "udfkit.failOn=crash");
        assertThat(before.passed()).isTrue();
        assertThat(before.line("old.Tidy")).startsWith("fragile ");

        String offered = StringUtils.substringBetween(before.cases().get("old.Tidy"), "- {", "}");
        Files.writeString(baseline(), Files.readString(baseline()) + "  - {" + offered + "}\n");

        assertThat(check(TRIPS_OVER_NULL).line("old.Tidy")).startsWith("passed ");
    }

    private Path baseline() {
        return folder.resolve("udfkit.yaml");
    }

    private Run check(String body, String... options) throws Exception {
        Path sources = Files.createTempDirectory(folder, "sources");
        Files.writeString(
                sources.resolve("Tidy.java"),
                "package old; public class Tidy extends org.apache.flink.table.functions.ScalarFunction { public String eval(String text) {"
                        + body
                        + "} }");
        return Run.of(
                Jars.compile(sources, Files.createTempDirectory(folder, "classes")),
                ArrayUtils.addAll(
                        options, "udfkit.baseline=" + baseline(), "udfkit.scenarios=300"));
    }
}
