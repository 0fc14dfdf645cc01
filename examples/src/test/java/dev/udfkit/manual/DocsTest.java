package dev.udfkit.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the manual to the build: each code block must be an excerpt of a file that the build
 * compiles, runs or compares, and each command must stand in a script of CI.
 */
class DocsTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\\n(.*?)^ *```");
    private static final Pattern ELISION =
            Pattern.compile("(?m)^\\s*(?:// |-- |<!-- )?\\.\\.\\.(?: -->)?\\s*$");
    private static final Pattern LINK =
            Pattern.compile("\\]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    /** A page after "docs/", or a page with a section, as in a message. */
    private static final Pattern REFERENCE =
            Pattern.compile("(?:docs/|see\\(\"|\"(?=[\\w-]+\\.md#))([\\w-]+\\.md)(?:#([\\w-]+))?");

    /** The processor's own tests compile this page. */
    private static final Path COMPILED_ELSEWHERE = Path.of("docs/findings.md");

    private static final List<String> SOURCES = contents(file -> !file.toString().endsWith(".md"));
    private static final List<String> CI_SCRIPTS = contents(file -> file.startsWith(".ci"));

    static Stream<Path> pages() {
        return files().filter(
                        file ->
                                file.toString().endsWith(".md")
                                        && (file.getNameCount() == 1 || file.startsWith("docs")));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyBlockComesFromTheBuild(Path page) {
        assertThat(page.equals(COMPILED_ELSEWHERE) ? List.of() : strayBlocks(read(page))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(Path page) {
        LINK.matcher(BLOCK.matcher(read(page)).replaceAll(""))
                .results()
                .forEach(
                        link ->
                                assertExists(
                                        link.group(1).isEmpty()
                                                ? page
                                                : page.resolveSibling(link.group(1)),
                                        link.group(2)));
    }

    @Test
    void everySectionThatTheCodeNamesExists() {
        List<MatchResult> references =
                files().filter(file -> file.toString().matches(".*src.main.*\\.java"))
                        .flatMap(file -> REFERENCE.matcher(read(file)).results())
                        .toList();

        assertThat(references)
                .isNotEmpty()
                .allSatisfy(named -> assertExists(Path.of("docs", named.group(1)), named.group(2)));
    }

    private static void assertExists(Path target, String section) {
        assertThat(ROOT.resolve(target)).exists();
        if (section != null) {
            assertThat(
                            read(target)
                                    .lines()
                                    .filter(line -> line.startsWith("#"))
                                    .map(DocsTest::anchor))
                    .as("the sections of %s", target)
                    .contains(section);
        }
    }

    @Test
    void inventedBlocksAreFound() {
        String invented = UUID.randomUUID().toString();

        assertThat(
                        strayBlocks(
                                "```java\nclass DocsTest {\n// ...\n"
                                        + invented
                                        + "\n```\n```sh\nmvn verify\nclass DocsTest\n```\n```java\nclass DocsTest {\n```"))
                .hasSize(2);
    }

    private static List<String> strayBlocks(String markdown) {
        List<String> stray = new ArrayList<>();
        BLOCK.matcher(markdown)
                .results()
                .forEach(
                        block -> {
                            if (block.group(1).equals("sh")) {
                                block.group(2)
                                        .replace("\\\n", " ")
                                        .lines()
                                        .map(DocsTest::squeeze)
                                        .filter(
                                                command ->
                                                        CI_SCRIPTS.stream()
                                                                .noneMatch(
                                                                        script ->
                                                                                script.contains(
                                                                                        command)))
                                        .forEach(stray::add);
                            } else if (SOURCES.stream()
                                    .noneMatch(
                                            source ->
                                                    containsInOrder(
                                                            source,
                                                            ELISION.split(block.group(2), -1)))) {
                                stray.add(block.group(2));
                            }
                        });
        return stray;
    }

    private static boolean containsInOrder(String source, String[] excerpts) {
        int position = 0;
        for (int i = 0; i < excerpts.length && position >= 0; i++) {
            position = source.indexOf(squeeze(excerpts[i]), position);
        }
        return position >= 0;
    }

    private static String squeeze(String text) {
        return text.replace("\\\n", " ").replaceAll("\\s+", "");
    }

    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\w -]", "")
                .strip()
                .replace(' ', '-');
    }

    private static List<String> contents(Predicate<Path> wanted) {
        return files().filter(wanted).map(file -> squeeze(read(file))).toList();
    }

    static Stream<Path> files() {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all
                    .filter(Files::isRegularFile)
                    .map(ROOT::relativize)
                    .filter(
                            file ->
                                    !file.startsWith(".git")
                                            && !file.toString()
                                                    .matches("(.*[/\\\\])?target[/\\\\].*"))
                    .sorted()
                    .toList()
                    .stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String read(Path file) {
        try {
            return new String(Files.readAllBytes(ROOT.resolve(file)), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
