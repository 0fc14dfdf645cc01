package dev.udfkit.runner.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;

/** The jars of a project whose one source file holds both of its versions. */
record TwoVersions(Path released, Path current) {
    private static final Pattern CHANGE = Pattern.compile("(?s)\\[\\[(.*?)\\|\\|(.*?)]]");

    static TwoVersions of(String name, Path folder, Path... libraries) throws IOException {
        String both = Files.readString(Jars.SOURCES.resolve("release/" + name + ".versions"));
        return new TwoVersions(
                jar(
                        name,
                        CHANGE.matcher(both).replaceAll("$1"),
                        folder.resolve("released"),
                        libraries),
                jar(
                        name,
                        CHANGE.matcher(both).replaceAll("$2"),
                        folder.resolve("current"),
                        libraries));
    }

    Run compare(String... options) throws Exception {
        return Run.of(
                current,
                ArrayUtils.addAll(
                        new String[] {"released.name=released.jar", "released.classes=" + released},
                        options));
    }

    private static Path jar(String name, String source, Path classes, Path... libraries)
            throws IOException {
        Path sources = Files.createDirectories(Path.of(classes + "-sources"));
        Files.writeString(sources.resolve(name + ".java"), source);
        return Jars.pack(Jars.compile(sources, classes, libraries));
    }
}
