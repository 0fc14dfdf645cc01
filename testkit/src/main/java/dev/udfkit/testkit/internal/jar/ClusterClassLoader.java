package dev.udfkit.testkit.internal.jar;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows, of the test class path, only what a Flink distribution has too. */
final class ClusterClassLoader extends ClassLoader {
    /** The artifacts that make up flink-dist and the other jars in a distribution's lib folder. */
    private static final Pattern DISTRIBUTED =
            Pattern.compile(
                    "(flink-(annotations|cep|clients|connector-(base|datagen|files)|core|core-api|csv"
                            + "|datastream|datastream-api|dstl-dfs|file-sink-common|hadoop-fs|java|json"
                            + "|metrics-core|optimizer|queryable-state-client-java|rpc-[a-z-]+|runtime"
                            + "|shaded-(asm|guava|jackson|netty|zookeeper)|statebackend-[a-z]+"
                            + "|streaming-java|table-(api-[a-z-]+|common|planner(-loader|_2.12)|runtime))"
                            + "|commons-(cli|collections|compress|io|lang3|math3|text)"
                            + "|async-profiler|chill-java|frocksdbjni|javassist|jsr305|kryo|lz4-java"
                            + "|minlog|objenesis|reflectasm|snakeyaml-engine|snappy-java"
                            + "|log4j(-api|-core|-slf4j-impl)?|reload4j|slf4j-api)"
                            + "-\\d(?!.*-tests).*");

    private static final Pattern JAR_IN_URL =
            Pattern.compile("jar:(?<file>file:.*?(?<name>[^/]+\\.jar))!/");

    private final ClassLoader tests;
    private final Packages alsoProvided;

    ClusterClassLoader(ClassLoader tests, Packages alsoProvided) {
        super("cluster", getPlatformClassLoader());
        this.tests = tests;
        this.alsoProvided = alsoProvided;
    }

    boolean has(String className) {
        return alsoProvided.contain(className) || getResource(fileOf(className)) != null;
    }

    /** Returns the name of a jar on the test class path that has the class. */
    Optional<String> testJarWith(String className) {
        return testJarsWith(className).stream()
                .map(jar -> jar.getFileName().toString())
                .findFirst();
    }

    /** Returns the jars on the test class path that have the class. */
    List<Path> testJarsWith(String className) {
        return onTestClassPath(fileOf(className)).stream()
                .flatMap(url -> jarOf(url, "file").stream())
                .map(file -> Path.of(URI.create(file)))
                .collect(Collectors.toList());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!has(name)) {
            throw new ClassNotFoundException(name);
        }
        return tests.loadClass(name);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        Enumeration<URL> urls = findResources(name);
        return urls.hasMoreElements() ? urls.nextElement() : null;
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        return Collections.enumeration(
                onTestClassPath(name).stream()
                        .filter(
                                url ->
                                        isDistributed(url)
                                                || alsoProvided.contain(name.replace('/', '.')))
                        .collect(Collectors.toList()));
    }

    private List<URL> onTestClassPath(String name) {
        try {
            return Collections.list(tests.getResources(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isDistributed(URL url) {
        return jarOf(url, "name").filter(DISTRIBUTED.asMatchPredicate()).isPresent();
    }

    private static Optional<String> jarOf(URL url, String part) {
        Matcher jar = JAR_IN_URL.matcher(url.toString());
        return jar.lookingAt() ? Optional.of(jar.group(part)) : Optional.empty();
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }
}
