package dev.udfkit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Compiles and packs sources, for tests of what users paste or ship. */
public final class Javac {
    private Javac() {}

    /** Compiles without a warning into the folder, which comes first on the class path. */
    public static void compile(Path folder, String name, String source) throws IOException {
        Path file = Files.writeString(folder.resolve(name + ".java"), source);
        String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
        assertThat(
                        ToolProvider.getSystemJavaCompiler()
                                .run(
                                        null,
                                        null,
                                        null,
                                        "-proc:none",
                                        "-g",
                                        "-Werror",
                                        "-encoding",
                                        "UTF-8",
                                        "-cp",
                                        classPath,
                                        "-d",
                                        folder.toString(),
                                        file.toString()))
                .isZero();
    }

    public static URLClassLoader loaderOf(Path folderOrJar) throws IOException {
        return new URLClassLoader(
                new URL[] {folderOrJar.toUri().toURL()}, Javac.class.getClassLoader());
    }

    /** A jar of one folder's files and subfolders. */
    static Path jar(Path folder, String part) {
        Path jar = folder.resolve("functions.jar");
        assertThat(
                        java.util.spi.ToolProvider.findFirst("jar")
                                .orElseThrow()
                                .run(
                                        System.out,
                                        System.err,
                                        "cf",
                                        jar.toString(),
                                        "-C",
                                        folder.toString(),
                                        part))
                .isZero();
        return jar;
    }
}
