package dev.udfkit.testkit.internal.code.probe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;

/** The code that Flink's calls can lead to, and the part of it that has run. */
public final class ReachedCode {
    private static final Set<String> ANSWERING = Set.of("eval", "getValue", "getResult", "lookup");
    private static final Set<String> OTHER_ENTRIES =
            Set.of(
                    "open",
                    "close",
                    "createAccumulator",
                    "accumulate",
                    "retract",
                    "merge",
                    "add",
                    "emitValue",
                    "emitUpdateWithRetract",
                    "asyncLookup");

    private final ProbedLoader loader;
    private final Set<ProbedMethod> methods = new LinkedHashSet<>();
    private final List<ProbedMethod> answering = new ArrayList<>();
    private final List<ProbedClass> hierarchy;
    private final boolean hasKitBase;

    ReachedCode(ProbedLoader loader, Class<?> function) {
        this.loader = loader;
        this.hierarchy = withSuperclasses(function.getName());
        this.hasKitBase =
                ClassUtils.getAllSuperclasses(function).stream()
                        .anyMatch(base -> Project.isKit(base.getName()));
        Set<String> seen = new HashSet<>();
        for (ProbedClass type : hierarchy) {
            for (ProbedMethod method : type.methods) {
                boolean overridden = !seen.add(method.node.name + method.node.desc);
                if (!overridden
                        && (method.node.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) == 0) {
                    enter(method, function);
                }
            }
        }
        for (ProbedClass type : loader.probedSoFar()) {
            type.methods.stream()
                    .filter(ProbedMethod::hasRun)
                    .filter(
                            method ->
                                    !hierarchy.contains(type) || !method.node.name.equals("<init>"))
                    .forEach(this::reach);
        }
    }

    public Coverage coverage() {
        Coverage coverage = new Coverage();
        for (ProbedMethod method : methods) {
            int last = method.isCounted() ? method.lastLineOfItsFile() : 0;
            for (Probe site : method.sites) {
                if (site.kind == Probe.Kind.LINE && site.line > 0 && site.line <= last) {
                    coverage.add(method.file(), site.line, site.everPassed);
                }
            }
        }
        return coverage;
    }

    /** Where the function's answers come from. */
    public ReturnedValues answers() {
        ReturnedValues answers = new ReturnedValues();
        for (ProbedMethod method : answering) {
            loader.probed(method.owner.name.replace('/', '.'))
                    .ifPresent(type -> answers.add(method, type.withoutProbes(method)));
        }
        return answers;
    }

    /** Whether its code has no call that hands Flink a row, as in a function that only logs. */
    public boolean emitsNothingByDesign() {
        return methods.stream()
                        .flatMap(method -> method.instructions.stream())
                        .flatMap(ReachedCode::namesCalled)
                        .noneMatch(
                                name ->
                                        name.startsWith("collect")
                                                || name.startsWith("complete")
                                                || name.startsWith("emit")
                                                || name.equals("accept"))
                && !hasKitBase;
    }

    private static Stream<String> namesCalled(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode
                ? Stream.of(((MethodInsnNode) instruction).name)
                : handlesOf(instruction).map(Handle::getName);
    }

    /** Lambdas and method references. */
    private static Stream<Handle> handlesOf(AbstractInsnNode instruction) {
        Object[] arguments =
                instruction instanceof InvokeDynamicInsnNode
                        ? ((InvokeDynamicInsnNode) instruction).bsmArgs
                        : new Object[0];
        return Arrays.stream(arguments).filter(Handle.class::isInstance).map(Handle.class::cast);
    }

    private void enter(ProbedMethod method, Class<?> function) {
        String name = method.node.name;
        // A base class of the kit calls its hooks, most of them only while a query is planned.
        boolean hook = method.hasRun() && isHook(name, function);
        if (hook
                || ANSWERING.contains(name)
                || (OTHER_ENTRIES.contains(name)
                        && (method.node.access & Opcodes.ACC_PUBLIC) != 0)) {
            reach(method);
            if (ANSWERING.contains(name)
                    && method.isCounted()
                    && !method.node.desc.endsWith(")V")) {
                answering.add(method);
            }
        }
    }

    private static boolean isHook(String name, Class<?> function) {
        return ClassUtils.getAllSuperclasses(function).stream()
                .filter(base -> Project.isKit(base.getName()))
                .flatMap(base -> Arrays.stream(base.getDeclaredMethods()))
                .anyMatch(method -> method.getName().equals(name));
    }

    private void reach(ProbedMethod method) {
        if (!methods.add(method)) {
            return;
        }
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode) {
                MethodInsnNode call = (MethodInsnNode) instruction;
                follow(call.owner, call.name, call.desc, call.getOpcode() == Opcodes.INVOKESPECIAL);
            }
            handlesOf(instruction)
                    .forEach(
                            handle ->
                                    follow(
                                            handle.getOwner(),
                                            handle.getName(),
                                            handle.getDesc(),
                                            false));
        }
    }

    private void follow(String owner, String name, String descriptor, boolean exactly) {
        List<ProbedClass> named = withSuperclasses(owner.replace('/', '.'));
        boolean onItself = !exactly && !named.isEmpty() && hierarchy.contains(named.get(0));
        (onItself ? hierarchy : named)
                .stream()
                        .flatMap(type -> type.method(name, descriptor).stream())
                        .findFirst()
                        .ifPresent(this::reach);
    }

    private List<ProbedClass> withSuperclasses(String className) {
        List<ProbedClass> types = new ArrayList<>();
        Optional<ProbedClass> next =
                className.startsWith("[") ? Optional.empty() : loader.probed(className);
        while (next.isPresent()) {
            types.add(next.get());
            next = loader.probed(next.get().node.superName.replace('/', '.'));
        }
        return types;
    }
}
