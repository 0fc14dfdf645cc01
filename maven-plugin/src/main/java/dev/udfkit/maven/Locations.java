package dev.udfkit.maven;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** Reads the options that name files. */
final class Locations {
    private static final Pattern COORDINATES = Pattern.compile("[\\w.-]{2,}(:[\\w.-]+){2,4}");

    private Locations() {}

    /** Gets the jars of an artifact and of all that it needs. */
    interface Fetch {
        List<Path> jarsOf(String coordinates) throws MojoFailureException;
    }

    /** A shell leaves a tilde as it is in {@code -Dname=~/file}. */
    static Path of(String text) {
        return (text.startsWith("~/")
                        ? Path.of(System.getProperty("user.home"), text.substring(2))
                        : Path.of(text))
                .toAbsolutePath()
                .normalize();
    }

    static Path existing(String option, String text) throws MojoFailureException {
        if (text.isBlank() || !Files.exists(of(text))) {
            throw new MojoFailureException(
                    text.isBlank()
                            ? option + " is empty. Give it a path."
                            : String.format(
                                    "There is no file at %s, which %s names. A relative path starts from %s.",
                                    of(text), option, of("")));
        }
        return of(text);
    }

    static List<String> split(@Nullable String list) {
        return Stream.of(Objects.toString(list, "").split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .collect(toList());
    }

    /** Takes jars, folders of jars and Maven coordinates. */
    static List<Path> libraries(@Nullable String list, Fetch fetch) throws MojoFailureException {
        List<Path> jars = new ArrayList<>();
        for (String item : split(list)) {
            jars.addAll(
                    COORDINATES.matcher(item).matches()
                            ? fetch.jarsOf(item)
                            : jarsAt(existing("udfkit.libraries", item)));
        }
        return jars;
    }

    /**
     * Takes a jar, a folder of classes or Maven coordinates. The libraries of an artifact follow
     * it, but no part of Flink.
     */
    static List<Path> released(String text, Fetch fetch) throws MojoFailureException {
        if (!COORDINATES.matcher(text.strip()).matches()) {
            return List.of(existing("udfkit.against", text));
        }
        List<Path> jars = new ArrayList<>(fetch.jarsOf(text.strip()));
        jars.subList(1, jars.size())
                .removeIf(jar -> jar.toUri().getPath().contains("/org/apache/flink/"));
        return jars;
    }

    private static List<Path> jarsAt(Path path) throws MojoFailureException {
        File[] inside = path.toFile().listFiles((folder, name) -> name.endsWith(".jar"));
        if (inside == null) {
            return List.of(path);
        } else if (inside.length == 0) {
            throw new MojoFailureException(
                    "There is no jar in " + path + ", which udfkit.libraries names.");
        }
        return Stream.of(inside).map(File::toPath).sorted().collect(toList());
    }
}
