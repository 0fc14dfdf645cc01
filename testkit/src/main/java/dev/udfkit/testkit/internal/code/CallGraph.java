package dev.udfkit.testkit.internal.code;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Which method leads to which, among the classes that one loader has. Each is read once. */
public final class CallGraph {
    private final ClassLoader loader;
    private final Predicate<String> isRead;
    private final Map<String, Optional<ClassNode>> types = new ConcurrentHashMap<>();
    private final Map<MethodNode, MethodCode> methods = new ConcurrentHashMap<>();

    /** The graph ends at the classes that are not read. Their names have slashes. */
    CallGraph(ClassLoader loader, Predicate<String> isRead) {
        this.loader = loader;
        this.isRead = isRead;
    }

    /**
     * All that the roots lead to, nearest first.
     *
     * @return for each method the site that leads to it, which a root lacks
     */
    public static Map<MethodCode, Optional<Site>> walk(
            Stream<MethodCode> roots, Function<Site, Stream<MethodCode>> callees) {
        Map<MethodCode, Optional<Site>> reached = new LinkedHashMap<>();
        roots.forEach(root -> reached.put(root, Optional.empty()));
        Deque<MethodCode> pending = new ArrayDeque<>(reached.keySet());
        while (!pending.isEmpty()) {
            for (Site site : pending.remove().sites) {
                if (site.isCall()
                        || site.isStaticField()
                        || site.opcode() == Opcodes.INVOKEDYNAMIC) {
                    callees.apply(site)
                            .filter(
                                    callee ->
                                            reached.putIfAbsent(callee, Optional.of(site)) == null)
                            .forEach(pending::add);
                }
            }
        }
        return reached;
    }

    /** The method that a site names, in a call or in a lambda. */
    public Stream<MethodCode> named(Site site) {
        return site.isCall()
                ? resolve(site.call().owner, site.call().name + site.call().desc).stream()
                : site.handles()
                        .flatMap(
                                handle ->
                                        resolve(
                                                handle.getOwner(),
                                                handle.getName() + handle.getDesc())
                                                .stream());
    }

    /** The method that a call runs if its receiver is of this class, and can be. */
    public Optional<MethodCode> dispatched(Site site, String receiver) {
        boolean isVirtual =
                site.opcode() == Opcodes.INVOKEVIRTUAL || site.opcode() == Opcodes.INVOKEINTERFACE;
        return isVirtual && isSubtype(receiver, site.call().owner)
                ? resolve(receiver, site.call().name + site.call().desc)
                : Optional.empty();
    }

    /** The method of this {@link MethodCode#key} that the class declares or inherits. */
    public Optional<MethodCode> resolve(String className, String key) {
        return withSupertypes(className).stream()
                .flatMap(
                        type ->
                                type.methods.stream()
                                        .filter(
                                                node ->
                                                        key.startsWith(node.name)
                                                                && key.equals(
                                                                        node.name + node.desc))
                                        .map(node -> codeOf(type, node)))
                .findFirst();
    }

    /** The methods that the class declares or inherits, without those that it overrides. */
    public Stream<MethodCode> methodsOf(String className) {
        Map<String, MethodCode> byKey = new LinkedHashMap<>();
        for (ClassNode type : withSupertypes(className)) {
            type.methods.forEach(
                    node -> byKey.putIfAbsent(node.name + node.desc, codeOf(type, node)));
        }
        return byKey.values().stream();
    }

    /** The class, then its superclasses, then their interfaces, as far as they are read. */
    public List<ClassNode> withSupertypes(String className) {
        List<ClassNode> found = new ArrayList<>();
        for (Optional<ClassNode> next = type(className);
                next.isPresent();
                next = Optional.ofNullable(next.get().superName).flatMap(this::type)) {
            found.add(next.get());
        }
        for (int i = 0; i < found.size(); i++) {
            found.get(i).interfaces.stream()
                    .flatMap(name -> type(name).stream())
                    .filter(type -> !found.contains(type))
                    .forEach(found::add);
        }
        return found;
    }

    public Optional<ClassNode> type(String className) {
        return types.computeIfAbsent(
                className,
                name ->
                        isRead.test(name)
                                ? ClassFile.find(loader, name).map(ClassFile::tree)
                                : Optional.empty());
    }

    MethodCode codeOf(ClassNode type, MethodNode node) {
        return methods.computeIfAbsent(node, unused -> new MethodCode(type, node));
    }

    private boolean isSubtype(String className, String supertype) {
        return withSupertypes(className).stream()
                .anyMatch(
                        type ->
                                type.name.equals(supertype)
                                        || supertype.equals(type.superName)
                                        || type.interfaces.contains(supertype));
    }
}
