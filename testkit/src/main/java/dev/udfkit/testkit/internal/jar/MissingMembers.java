package dev.udfkit.testkit.internal.jar;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.OwnCode;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.result.Finding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the methods and fields that the project's code uses, and that the cluster's Flink lacks.
 */
final class MissingMembers {
    private static final Set<String> CATCH_IT =
            Set.of(
                    "java/lang/NoSuchMethodError",
                    "java/lang/NoSuchFieldError",
                    "java/lang/IncompatibleClassChangeError",
                    "java/lang/LinkageError",
                    "java/lang/Error",
                    "java/lang/Throwable");

    private final Jar jar;
    private final ClusterClassLoader cluster;
    private final Map<String, Optional<ClassFile>> classes = new HashMap<>();

    MissingMembers(Jar jar, ClusterClassLoader cluster) {
        this.jar = jar;
        this.cluster = cluster;
    }

    /** A library may well have code for several versions, so only the project's own counts. */
    Collection<Finding> usedBy(List<String> functions, ProjectClasses own) {
        Map<String, Finding> problems = new TreeMap<>();
        List<Site> sites =
                jar.reachableFrom(functions).stream()
                        .filter(user -> jar.classNames().contains(user) && own.contains(user))
                        .map(user -> jar.classFile(user).tree())
                        .flatMap(
                                type ->
                                        type.methods.stream()
                                                .flatMap(
                                                        method ->
                                                                new MethodCode(type, method)
                                                                        .sites.stream()))
                        .collect(toList());
        for (Site site : sites) {
            missing(site)
                    .filter(member -> canFailAJob(site, sites, new HashSet<>()))
                    .ifPresent(member -> problems.putIfAbsent(member, problem(site, member)));
        }
        return problems.values();
    }

    private Optional<String> missing(Site site) {
        if (site.isCall()) {
            MethodInsnNode call = site.call();
            String parameters =
                    Arrays.stream(Type.getArgumentTypes(call.desc))
                            .map(type -> ClassUtils.getShortClassName(type.getClassName()))
                            .collect(joining(", ", "(", ")"));
            return Optional.of(site.callee() + parameters)
                    .filter(
                            member ->
                                    lacks(
                                            call.owner,
                                            type ->
                                                    type.methods.stream()
                                                            .anyMatch(
                                                                    method ->
                                                                            method.name.equals(
                                                                                            call.name)
                                                                                    && method.desc
                                                                                            .equals(
                                                                                                    call.desc))));
        } else if (site.instruction instanceof FieldInsnNode) {
            FieldInsnNode access = (FieldInsnNode) site.instruction;
            return Optional.of(
                            ClassUtils.getShortClassName(access.owner.replace('/', '.'))
                                    + "."
                                    + access.name)
                    .filter(
                            member ->
                                    lacks(
                                            access.owner,
                                            type ->
                                                    type.fields.stream()
                                                            .anyMatch(
                                                                    field ->
                                                                            field.name.equals(
                                                                                            access.name)
                                                                                    && field.desc
                                                                                            .equals(
                                                                                                    access.desc))));
        }
        return Optional.empty();
    }

    /**
     * Whether the class is or extends one of Flink's, and neither it nor a supertype has the
     * member.
     */
    private boolean lacks(String owner, Predicate<ClassNode> declares) {
        List<String> hierarchy = new ArrayList<>(List.of(owner.replace('/', '.')));
        for (int i = 0; i < hierarchy.size(); i++) {
            Optional<ClassFile> type = classes.computeIfAbsent(hierarchy.get(i), this::find);
            if (type.isEmpty() || declares.test(type.get().declarations())) {
                return false;
            }
            type.get().supertypes().stream()
                    .filter(name -> !name.isEmpty())
                    .forEach(hierarchy::add);
        }
        return hierarchy.stream().anyMatch(OwnCode::isFlink);
    }

    private Optional<ClassFile> find(String name) {
        return jar.classNames().contains(name)
                ? Optional.of(jar.classFile(name))
                : ClassFile.find(cluster, name);
    }

    /**
     * Flink calls no {@code main}. A method that none of the sites calls may be called from
     * anywhere.
     */
    private static boolean canFailAJob(Site site, List<Site> sites, Set<MethodCode> seen) {
        MethodCode method = site.method;
        if (isExpected(site)
                || method.key().equals("main([Ljava/lang/String;)V")
                || !seen.add(method)) {
            return false;
        }
        List<Site> callers =
                sites.stream()
                        .filter(
                                call ->
                                        call.isCall()
                                                && call.call().owner.equals(method.owner.name)
                                                && method.key()
                                                        .equals(
                                                                call.call().name
                                                                        + call.call().desc))
                        .collect(toList());
        return callers.isEmpty()
                || FunctionCode.ROW_METHODS.contains(method.node.name)
                || method.node.name.equals("<init>")
                || callers.stream().anyMatch(call -> canFailAJob(call, sites, seen));
    }

    /** Code for several versions catches the error. */
    private static boolean isExpected(Site site) {
        InsnList code = site.method.node.instructions;
        int index = code.indexOf(site.instruction);
        return site.method.node.tryCatchBlocks.stream()
                .anyMatch(
                        block ->
                                block.type != null
                                        && CATCH_IT.contains(block.type)
                                        && code.indexOf(block.start) < index
                                        && index < code.indexOf(block.end));
    }

    private static Finding problem(Site site, String member) {
        return JarCheck.problem(
                "MissingMember",
                site.place()
                        + " uses "
                        + member
                        + ", which Flink "
                        + EnvironmentInformation.getVersion()
                        + " does not have.",
                "The job fails when it first gets there. Compile against that version, and use what has replaced it.");
    }
}
