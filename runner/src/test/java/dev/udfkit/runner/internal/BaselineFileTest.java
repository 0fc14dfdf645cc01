package dev.udfkit.runner.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.internal.core.result.Grade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BaselineFileTest {
    /** Teams have committed such files, so it must open in every release. */
    private static final Path FORMAT_1 = Jars.SOURCES.resolve("baseline-1.yaml");

    @TempDir Path folder;

    static Stream<UnaryOperator<String>> waysToSave() {
        return Stream.of(
                text -> text,
                text -> text.replace("\n", "\r\n"),
                text -> "\uFEFF" + text,
                String::strip,
                text -> text.replaceFirst("known:\n  - (.*)", "known: [\n  $1\n  ]"),
                text -> text.replace("\n", "  \n\n"),
                text -> "# ours\n" + text + "# the end\n");
    }

    @ParameterizedTest
    @MethodSource("waysToSave")
    void opensHoweverItWasSavedAndKeepsItsSettingsWhenRecorded(UnaryOperator<String> save)
            throws IOException {
        Path path =
                Files.writeString(
                        folder.resolve("udfkit.yaml"), save.apply(Files.readString(FORMAT_1)));
        BaselineFile file = BaselineFile.at(path, false);

        assertThat(file.known)
                .map(Object::toString)
                .containsExactly("[com.acme.shop.MeanPrice, Merge, wrong]");
        assertThat(file.settingsOf("com.acme.shop.Discount"))
                .map(Object::toString)
                .containsExactly(".withoutNulls(0)", ".withRange(1, 0, 100)");

        KnownEntry odd = new KnownEntry("b.B", "ValidInput", Grade.CRASH, "x: [#], 'y' \"z\"\n");
        KnownEntry twice = new KnownEntry("a.A", "Merge", Grade.WRONG, "");
        file.record(List.of(odd, twice, twice));

        assertThat(BaselineFile.at(path, false).known)
                .map(KnownEntry::kind)
                .containsExactly(twice.kind(), twice.kind(), odd.kind());
        assertThat(BaselineFile.at(path, false).settings).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "udfkit-baseline: 1 | udfkit-baseline: 2 | Use a newer udfkit",
                "udfkit-baseline: 1 | other: 1 | does not start with",
                "known: | <<<<<<< HEAD | is no YAML",
                "known: | knwon: | neither settings nor known",
                "wrong] | wrong | is no YAML",
                "wrong] | bad] | [FUNCTION, LAW, RANK]",
                "withoutNulls | withoutNull | in line 4, 'withoutNull' is no setting",
                "[1, 0, 100] | [1, 0] | withRange takes arguments such as",
                "Determinism | Determinsm | is no law and no advice"
            })
    void damagedFileIsRefusedAndLeftAsItIs(String right, String wrong, String message)
            throws IOException {
        String text = Files.readString(FORMAT_1).replace(right, wrong);
        Path path = Files.writeString(folder.resolve("udfkit.yaml"), text);

        assertThatThrownBy(() -> BaselineFile.at(path, true))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll(path.toString(), message);
        assertThat(path).content(UTF_8).isEqualTo(text);
    }

    @Test
    void recordingKeepsCommentsAndLineEnds() throws IOException {
        Path path =
                Files.writeString(
                        folder.resolve("udfkit.yaml"),
                        Files.readString(FORMAT_1)
                                .replace("wrong]", "wrong] # see the tracker")
                                .replace("\n", "\r\n"));
        BaselineFile.at(path, true).record(List.of());

        assertThat(path).content(UTF_8).endsWith("known:\r\n  # see the tracker\r\n");
    }

    @Test
    void missingFileIsRefusedUnlessTheRunRecords() {
        Path path = folder.resolve("udfkit.yaml");

        assertThatThrownBy(() -> BaselineFile.at(path, false))
                .hasMessageContaining("-Dudfkit.record=true");
        assertThat(BaselineFile.at(path, true).known).isEmpty();
    }
}
