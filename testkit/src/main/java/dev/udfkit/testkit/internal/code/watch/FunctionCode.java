package dev.udfkit.testkit.internal.code.watch;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.code.OwnCode;
import dev.udfkit.testkit.internal.code.Reach;
import dev.udfkit.testkit.internal.code.probe.Project;
import dev.udfkit.testkit.internal.core.function.Target;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;
import org.jspecify.annotations.Nullable;

/** The code of a function's project that may ever run. It is read once for each class. */
public final class FunctionCode {
    private static final ClassValue<FunctionCode> READ =
            new ClassValue<>() {
                @Override
                protected FunctionCode computeValue(Class<?> function) {
                    return new FunctionCode(function);
                }
            };

    private final Class<?> function;
    private final OwnCode code;
    private final Project project;
    private final Map<String, Boolean> own = new ConcurrentHashMap<>();
    private final List<Site> reachable = new ArrayList<>();
    private final Map<String, Optional<byte[]>> hooked = new HashMap<>();
    private final Map<Integer, Site> hookedSites = new ConcurrentHashMap<>();
    private @Nullable Boolean reachesOutside;

    private FunctionCode(Class<?> function) {
        this.function = function;
        this.code = new OwnCode(function);
        this.project = new Project(function, code);
        Map<String, Set<String>> methods = new TreeMap<>();
        Reach.forEachMethod(
                function,
                this::isOwn,
                (type, method) ->
                        methods.computeIfAbsent(type, unused -> new HashSet<>()).add(method));
        methods.forEach(
                (type, names) ->
                        code.classFile(type).ifPresent(file -> add(OwnCode.treeOf(file), names)));
    }

    public static FunctionCode of(Target target) {
        return READ.get(target.subject().functionClass());
    }

    /** Whether it reaches the network, a database or a process. That takes a while to find out. */
    public synchronized boolean reachesOutside() {
        if (reachesOutside == null) {
            reachesOutside = Reach.outside(function).isPresent();
        }
        return reachesOutside;
    }

    public Stream<Site> sites() {
        return reachable.stream();
    }

    /** The first call whose method matches. See {@link Site#calls}. */
    public Optional<Site> callTo(Pattern methods) {
        return sites().filter(site -> site.calls(methods)).findFirst();
    }

    /** Takes the name with dots or with slashes. */
    public boolean isOwn(String className) {
        return own.computeIfAbsent(
                className,
                name -> !name.startsWith("[") && project.isProbed(name.replace('/', '.')));
    }

    /** The real class of a name with slashes. */
    public Optional<Class<?>> load(String internalName) {
        return code.load(internalName.replace('/', '.'));
    }

    /** The field that the site reads or writes, unless it is a library's or a compiler's. */
    public Optional<Field> ownField(Site site) {
        FieldInsnNode access = (FieldInsnNode) site.instruction;
        try {
            return Optional.of(access.owner)
                    .filter(this::isOwn)
                    .flatMap(this::load)
                    .flatMap(
                            type ->
                                    Stream.concat(
                                                    Stream.of(type),
                                                    Stream.concat(
                                                            ClassUtils.getAllSuperclasses(type)
                                                                    .stream(),
                                                            ClassUtils.getAllInterfaces(type)
                                                                    .stream()))
                                            .flatMap(
                                                    holder ->
                                                            Arrays.stream(
                                                                    holder.getDeclaredFields()))
                                            .filter(field -> field.getName().equals(access.name))
                                            .findFirst())
                    .filter(field -> !field.isSynthetic());
        } catch (LinkageError fieldOfAMissingType) {
            return Optional.empty();
        }
    }

    ClassLoader classLoader() {
        return function.getClassLoader();
    }

    Site site(int number) {
        return requireNonNull(hookedSites.get(number));
    }

    /** Empty for a class that is not copied. */
    synchronized Optional<byte[]> withHooks(String className) {
        return hooked.computeIfAbsent(
                className,
                name ->
                        (project.isCopied(name) ? code.classFile(name) : Optional.<byte[]>empty())
                                .map(
                                        file ->
                                                isOwn(name)
                                                        ? ClassFiles.rewrite(file, this::addHooks)
                                                        : file));
    }

    private void add(ClassNode type, Set<String> names) {
        Map<MethodNode, List<MethodNode>> references = MethodReferences.expand(type);
        for (MethodNode method : type.methods) {
            if (names.contains(method.name + method.desc)) {
                reachable.addAll(Site.allIn(type, method));
                references
                        .getOrDefault(method, List.of())
                        .forEach(lambda -> reachable.addAll(Site.allIn(type, lambda)));
            }
        }
    }

    /** The JVM runs an initializer once, and keeps other threads out meanwhile. */
    private void addHooks(ClassNode type) {
        for (MethodNode method : type.methods) {
            WatchWriter writer = new WatchWriter(method);
            for (Site site : Site.allIn(type, method)) {
                if (!site.isInInitializer()) {
                    writer.surround(site, hookedSites.size());
                    hookedSites.put(hookedSites.size(), site);
                }
            }
        }
    }
}
