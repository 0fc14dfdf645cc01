package dev.udfkit.testkit.internal.jar;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.code.OwnCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.table.functions.UserDefinedFunction;

/** Finds the functions in some code from its bytes. It loads no class. */
public final class FunctionFinder {
    private static final String SQL = UserDefinedFunction.class.getName();
    private static final String DATA_STREAM = AggregateFunction.class.getName();

    /** Stands among a class's supertypes for those that are nowhere to be found. */
    private static final String LOST = "?";

    private final ClassLoader libraries;
    private final Map<String, List<String>> supertypes = new HashMap<>();
    private final Map<String, Set<String>> roots = new HashMap<>();

    private FunctionFinder(ClassLoader libraries) {
        this.libraries = libraries;
    }

    /**
     * In the order of the classes. The loader has their supertypes, as far as they are to be had.
     */
    public static List<FoundFunction> among(List<ClassFile> classes, ClassLoader libraries) {
        return new FunctionFinder(libraries).among(classes);
    }

    /** The classes in a folder or a jar, in order of name, without those of Flink. */
    public static List<ClassFile> classesIn(Path code) throws IOException {
        if (!Files.isDirectory(code)) {
            try (Jar jar = new Jar(code, Runtime.version().feature())) {
                return jar.usersClasses();
            }
        }
        List<ClassFile> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(code)) {
            for (Path file : files.sorted().collect(toList())) {
                String path = code.relativize(file).toString();
                if (path.matches("[^-]+\\.class")) {
                    String name =
                            StringUtils.substringBeforeLast(path, ".")
                                    .replace(File.separatorChar, '.');
                    ClassFile read = new ClassFile(name + " in " + code, Files.readAllBytes(file));
                    // A class in the wrong folder, such as a copy under bin, can never be loaded.
                    if (read.name().equals(name)) {
                        classes.add(read);
                    }
                }
            }
        }
        return classes;
    }

    private List<FoundFunction> among(List<ClassFile> classes) {
        classes.forEach(file -> supertypes.put(file.name(), file.supertypes()));
        List<ClassFile> functions =
                classes.stream()
                        .filter(file -> !file.isAbstract() && !OwnCode.isSdk(file.name()))
                        .filter(
                                file ->
                                        isSql(file)
                                                || (rootsOf(file.name()).contains(DATA_STREAM)
                                                        && file.isPublic()))
                        .collect(toList());
        Set<String> extended = functions.stream().map(ClassFile::superclass).collect(toSet());
        return functions.stream()
                .map(file -> new FoundFunction(file, isSql(file), extended.contains(file.name())))
                .collect(toList());
    }

    private boolean isSql(ClassFile file) {
        Set<String> kinds = rootsOf(file.name());
        return kinds.contains(SQL) || (kinds.contains(LOST) && mayBeFunction(file));
    }

    /** For a class whose superclass is in a library that we lack. */
    private boolean mayBeFunction(ClassFile file) {
        boolean hasEntry =
                file.declarations().methods.stream()
                        .anyMatch(method -> Set.of("eval", "accumulate").contains(method.name));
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
                        type,
                        name ->
                                ClassFile.find(libraries, name)
                                        .map(ClassFile::supertypes)
                                        .orElse(List.of(LOST)));
    }
}
