package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Project;
import dev.udfkit.testkit.internal.jar.ClassFile;
import dev.udfkit.testkit.internal.jar.Jar;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.table.functions.UserDefinedFunction;

/** Finds the functions in some code from its bytes. It loads no class. */
final class Finder {
    private static final String SQL = UserDefinedFunction.class.getName();
    private static final String DATA_STREAM = AggregateFunction.class.getName();

    /** Stands among a class's supertypes for those that are nowhere to be found. */
    private static final String LOST = "?";

    /** Functions that come with a bundled Flink or connector are not the user's to fix. */
    private static final Pattern FLINKS_OWN =
            Pattern.compile(
                    "org\\.apache\\.flink\\.(api|cdc|cep|connectors?|formats|runtime|streaming"
                            + "|table\\.(api|filesystem|functions|legacy|operations|planner|runtime|sources|utils))\\..*");

    private final Code code;
    private final UserClassLoader libraries;
    private final Map<String, List<String>> supertypes = new HashMap<>();
    private final Map<String, Set<String>> roots = new HashMap<>();

    private Finder(Code code, UserClassLoader libraries) {
        this.code = code;
        this.libraries = libraries;
    }

    /** In order of name. */
    static List<Candidate> functionsIn(Code code) throws IOException {
        try (UserClassLoader libraries = new UserClassLoader(code.classPath())) {
            Finder finder = new Finder(code, libraries);
            return Files.isDirectory(code.classes())
                    ? finder.inFolder(code.classes())
                    : finder.inJar(code.classes());
        }
    }

    private List<Candidate> inJar(Path path) throws IOException {
        try (Jar jar = new Jar(path, Runtime.version().feature())) {
            return among(
                    jar.classNames().stream()
                            .filter(FLINKS_OWN.asMatchPredicate().negate())
                            .collect(toList()),
                    jar::classFile);
        } catch (ZipException e) {
            throw new Refusal(
                    String.format(
                            "%s is not a jar (%s). Name a packaged jar or a folder of classes. If it was downloaded or copied, fetch it again.",
                            path, e.getMessage()));
        }
    }

    private List<Candidate> inFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return among(
                    files.map(file -> folder.relativize(file).toString())
                            .filter(file -> file.matches("[^-]+\\.class"))
                            .map(
                                    file ->
                                            file.replaceFirst("\\.class$", "")
                                                    .replace(File.separatorChar, '.'))
                            .sorted()
                            .collect(toList()),
                    name -> read(name).orElseThrow());
        }
    }

    private List<Candidate> among(List<String> names, Function<String, ClassFile> files) {
        List<String> concrete = new ArrayList<>();
        for (String name : names) {
            ClassFile file = parse(name, files);
            // A class in the wrong folder, such as a copy under bin, can never be loaded.
            if (file.name().equals(name)) {
                supertypes.put(name, file.supertypes());
                if (!file.isAbstract() && !Project.isKit(name)) {
                    concrete.add(name);
                }
            }
        }
        List<Candidate> found = new ArrayList<>();
        for (String name : concrete) {
            candidate(name, files).ifPresent(found::add);
        }
        Set<String> extended = new HashSet<>();
        for (Candidate function : found) {
            requireLoadable(function.name, files.apply(function.name));
            extended.addAll(supertypesOf(function.name));
        }
        found.forEach(function -> function.isBase = extended.contains(function.name));
        return found;
    }

    private Optional<Candidate> candidate(String name, Function<String, ClassFile> files) {
        Set<String> kinds = rootsOf(name);
        boolean isSql =
                kinds.contains(SQL) || (kinds.contains(LOST) && mayBeFunction(files.apply(name)));
        boolean isForStreams = kinds.contains(DATA_STREAM) && files.apply(name).isPublic();
        return isSql || isForStreams
                ? Optional.of(new Candidate(code, name, isSql))
                : Optional.empty();
    }

    /** For a class whose superclass is in a library that we lack. */
    private boolean mayBeFunction(ClassFile file) {
        boolean hasEntry = !Collections.disjoint(file.methods(), Set.of("eval", "accumulate"));
        return (hasEntry && rootsOf(file.superclass()).contains(LOST))
                || file.superclass().startsWith("dev.udfkit.");
    }

    /** Which of SQL, DATA_STREAM and LOST the type descends from. */
    private Set<String> rootsOf(String type) {
        if (Set.of(SQL, DATA_STREAM, LOST).contains(type)) {
            return Set.of(type);
        }
        Set<String> found = roots.get(type);
        if (found == null) {
            found = new HashSet<>();
            roots.put(type, found);
            for (String supertype : supertypesOf(type)) {
                found.addAll(rootsOf(supertype));
            }
        }
        return found;
    }

    private List<String> supertypesOf(String type) {
        return type.isEmpty() || type.startsWith("java.")
                ? List.of()
                : supertypes.computeIfAbsent(
                        type, name -> read(name).map(ClassFile::supertypes).orElse(List.of(LOST)));
    }

    private Optional<ClassFile> read(String name) {
        try (InputStream bytes = libraries.getResourceAsStream(name.replace('.', '/') + ".class")) {
            return bytes == null
                    ? Optional.empty()
                    : Optional.of(new ClassFile(bytes.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ClassFile parse(String name, Function<String, ClassFile> files) {
        try {
            return files.apply(name);
        } catch (IndexOutOfBoundsException | IllegalArgumentException | UncheckedIOException e) {
            throw new Refusal(
                    String.format(
                            "The class %s in %s is damaged. Build or fetch it again.",
                            name, code.classes()));
        }
    }

    private static void requireLoadable(String name, ClassFile file) {
        if (file.javaVersion() > Runtime.version().feature()) {
            throw new Refusal(
                    String.format(
                            "%s is compiled for Java %d, but Maven runs on Java %d. Point JAVA_HOME at JDK %2$d or later, and run the command again.",
                            name, file.javaVersion(), Runtime.version().feature()));
        }
    }
}
