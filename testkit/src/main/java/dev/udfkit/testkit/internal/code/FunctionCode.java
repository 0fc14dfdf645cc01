package dev.udfkit.testkit.internal.code;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** The one model of a function's code: what is its own, and what may ever run. */
public final class FunctionCode {
    /** The methods through which Flink hands a function rows, or asks it for results. */
    public static final Set<String> ROW_METHODS =
            Set.of(
                    "eval",
                    "lookup",
                    "asyncLookup",
                    "onTimer",
                    "createAccumulator",
                    "accumulate",
                    "add",
                    "retract",
                    "merge",
                    "getValue",
                    "getResult",
                    "emitValue",
                    "emitUpdateWithRetract");

    /** Java calls these as it copies the function to a task, though they may be private. */
    private static final Set<String> SERIALIZATION =
            Set.of("readObject", "readResolve", "writeObject", "writeReplace");

    /** A hook that cleans up is one of these. Where a row's code calls them, they count. */
    private static final Set<String> NOT_FOR_ROWS = Set.of("run", "open", "close");

    private static final Pattern CALLS_BACK_AT_ONCE =
            Pattern.compile(
                    "java/util/(stream/|Optional|concurrent/\\w*Map\\.compute)|java/nio/file/Files\\.|java/[\\w/]+\\.(forEach|computeIfAbsent)");

    private static final Pattern LOGGING =
            Pattern.compile("(^|/)(org/(slf4j|apache/(log4j|logging|commons/logging))|ch/qos)/");

    private static final ClassValue<FunctionCode> READ =
            new ClassValue<>() {
                @Override
                protected FunctionCode computeValue(Class<?> function) {
                    return new FunctionCode(function);
                }
            };

    private final Class<?> function;
    private final OwnCode own;
    private final CallGraph graph;
    private final Map<String, Boolean> isOwn = new ConcurrentHashMap<>();
    private final Map<String, Optional<Class<?>>> classes = new ConcurrentHashMap<>();
    private final Set<String> history = ConcurrentHashMap.newKeySet();
    private @Nullable Map<MethodCode, Optional<Site>> reachable;
    private @Nullable Effects effects;
    private @Nullable DataFlow flow;

    private FunctionCode(Class<?> function) {
        this.function = function;
        this.own = OwnCode.of(function);
        this.graph =
                new CallGraph(
                        function.getClassLoader(),
                        name ->
                                isOwn(name)
                                        || !(name.startsWith("[")
                                                || OwnCode.isPlatform(name.replace('/', '.'))
                                                || LOGGING.matcher(name).find()));
    }

    /** It is read once for each class, and only as far as it is asked about. */
    public static FunctionCode of(Class<?> function) {
        return READ.get(function);
    }

    /** The function's class, with slashes. */
    public String name() {
        return Type.getInternalName(function);
    }

    public ClassLoader classLoader() {
        return function.getClassLoader();
    }

    public CallGraph graph() {
        return graph;
    }

    /** Takes the name with dots or with slashes. */
    public boolean isOwn(String className) {
        return isOwn.computeIfAbsent(className, own::contains);
    }

    public boolean isLibrary(String className) {
        return own.isLibrary(className);
    }

    /** The user's class and method, if the processor has generated the function from them. */
    public Optional<Map.Entry<String, String>> generatedFrom() {
        return graph.type(name()).flatMap(SdkAnnotations::generatedFrom);
    }

    /** The file of a class that belongs in a copy of the function's project. */
    public Optional<ClassFile> fileToCopy(String className) {
        return own.isCopied(className)
                ? ClassFile.find(classLoader(), className)
                : Optional.empty();
    }

    /** The class as the function sees it, not initialized. The name may have slashes. */
    public Optional<Class<?>> load(String className) {
        return classes.computeIfAbsent(
                className.replace('/', '.'),
                name -> {
                    try {
                        return Optional.of(Class.forName(name, false, classLoader()));
                    } catch (ClassNotFoundException | LinkageError generatedOrOptional) {
                        return Optional.empty();
                    }
                });
    }

    /**
     * Faults that checks in this JVM have seen, and that leave the class unable to show them again.
     */
    public Set<String> history() {
        return history;
    }

    public synchronized Effects effects() {
        if (effects == null) {
            effects = new Effects(this);
        }
        return effects;
    }

    public synchronized DataFlow flow() {
        if (flow == null) {
            flow = new DataFlow(this);
        }
        return flow;
    }

    /** The instructions on the line that a frame of its own code names. */
    public List<Site> sitesAt(StackTraceElement frame) {
        return graph.methodsOf(frame.getClassName().replace('.', '/'))
                .filter(method -> method.node.name.equals(frame.getMethodName()))
                .flatMap(method -> method.sites.stream())
                .filter(site -> site.line() == Math.max(0, frame.getLineNumber()))
                .collect(toList());
    }

    /** The constants that the call may be given, as text. */
    public Stream<String> constantOperands(Site call) {
        return flow().operands(call).stream()
                .flatMap(operand -> flow().origins(operand).stream())
                .flatMap(origin -> Stream.ofNullable(origin.constant()))
                .map(String::valueOf);
    }

    /** The instructions of its own code that may ever run, by class. */
    public Stream<Site> sites() {
        return reachable().keySet().stream()
                .filter(method -> isOwn(method.owner.name))
                .sorted(
                        Comparator.comparing((MethodCode method) -> method.owner.name)
                                .thenComparing(method -> method.owner.methods.indexOf(method.node)))
                .flatMap(method -> method.sites.stream());
    }

    /**
     * Changes with the instructions of its own code, and not with their lines or the names of
     * variables.
     */
    public String fingerprint() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V11, 0, "Code", null, "java/lang/Object", null);
        sites().map(site -> site.method.node)
                .distinct()
                .forEach(
                        method -> {
                            // A label remembers where it was last written.
                            method.instructions.resetLabels();
                            method.instructions.accept(
                                    new MethodVisitor(
                                            Opcodes.ASM9,
                                            writer.visitMethod(
                                                    0, method.name, method.desc, null, null)) {
                                        @Override
                                        public void visitLineNumber(int line, Label start) {}

                                        @Override
                                        public void visitFrame(
                                                int type,
                                                int locals,
                                                Object[] local,
                                                int depth,
                                                Object[] stack) {}
                                    });
                        });
        CRC32 crc = new CRC32();
        crc.update(writer.toByteArray());
        return String.format("%08x", crc.getValue());
    }

    /** The first call whose method matches. See {@link Site#calls}. */
    public Optional<Site> callTo(Pattern methods) {
        return sites().filter(site -> site.calls(methods)).findFirst();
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

    /** Every method that may ever run, in its own code and in libraries. */
    synchronized Map<MethodCode, Optional<Site>> reachable() {
        if (reachable == null) {
            reachable =
                    CallGraph.walk(
                            entriesOf(name()),
                            site ->
                                    Stream.concat(
                                            enteredAt(site, this::entriesOf), graph.named(site)));
        }
        return reachable;
    }

    /** The methods that may run while it handles a row, and not only in open or close. */
    Map<MethodCode, Optional<Site>> reachableForRows() {
        Set<String> receivers = new LinkedHashSet<>(Set.of(name()));
        sites().filter(site -> site.isConstructorCall() && isOwn(site.call().owner))
                .forEach(site -> receivers.add(site.call().owner));
        List<Site> lambdas =
                sites().filter(site -> site.opcode() == Opcodes.INVOKEDYNAMIC).collect(toList());
        return CallGraph.walk(
                Stream.concat(
                        graph.methodsOf(name())
                                .filter(method -> ROW_METHODS.contains(method.node.name)),
                        sites().flatMap(this::keptCallbacks)),
                site ->
                        Stream.of(
                                        enteredAt(site, this::callbacksOf),
                                        graph.named(site),
                                        implementing(site, receivers, lambdas))
                                .flatMap(methods -> methods)
                                .filter(method -> !method.isInitializer()));
    }

    /**
     * What a library may call back at any later time, of the lambda or the object that a site
     * makes.
     */
    private Stream<MethodCode> keptCallbacks(Site site) {
        Stream<MethodCode> made;
        if (site.opcode() == Opcodes.INVOKEDYNAMIC) {
            made =
                    ((InvokeDynamicInsnNode) site.instruction).name.equals("run")
                            ? Stream.empty()
                            : graph.named(site);
        } else if (site.isConstructorCall()
                && isOwn(site.call().owner)
                && !site.call().owner.equals(site.method.owner.superName)) {
            made =
                    callbacksOf(site.call().owner)
                            .filter(method -> !NOT_FOR_ROWS.contains(method.node.name));
        } else {
            return Stream.empty();
        }
        List<Site> sites = site.method.sites;
        boolean isUsedAtOnce =
                sites.subList(sites.indexOf(site) + 1, sites.size()).stream()
                        .filter(
                                next ->
                                        next.isCall()
                                                || next.opcode() == Opcodes.PUTFIELD
                                                || next.opcode() == Opcodes.PUTSTATIC)
                        .limit(1)
                        .anyMatch(next -> next.calls(CALLS_BACK_AT_ONCE));
        return isUsedAtOnce ? Stream.empty() : made;
    }

    /** The methods of an own class that other people's code can call, since it declares them. */
    private Stream<MethodCode> callbacksOf(String className) {
        Set<String> declared = new HashSet<>();
        try {
            for (Class<?> type : load(className).stream().collect(toList())) {
                for (Class<?> supertype :
                        ClassUtils.hierarchy(type, ClassUtils.Interfaces.INCLUDE)) {
                    if (!isOwn(supertype.getName())) {
                        Arrays.stream(supertype.getDeclaredMethods())
                                .forEach(method -> declared.add(method.getName()));
                    }
                }
            }
        } catch (LinkageError ofAnOptionalLibrary) {
            return entriesOf(className);
        }
        return entriesOf(className).filter(method -> declared.contains(method.node.name));
    }

    /** What a call may run of the objects and lambdas that the function makes at any time. */
    private Stream<MethodCode> implementing(Site call, Set<String> receivers, List<Site> lambdas) {
        String caller = call.method.owner.name;
        if (!call.hasReceiver() || !(isOwn(caller) || OwnCode.isSdk(caller.replace('/', '.')))) {
            return Stream.empty();
        }
        return Stream.concat(
                receivers.stream().flatMap(receiver -> graph.dispatched(call, receiver).stream()),
                lambdas.stream()
                        .filter(
                                lambda ->
                                        ((InvokeDynamicInsnNode) lambda.instruction)
                                                .desc.endsWith(")L" + call.call().owner + ";"))
                        .flatMap(graph::named));
    }

    /** A library's initializer runs once, and may start a process just to learn the platform. */
    private Stream<MethodCode> enteredAt(
            Site site, Function<String, Stream<MethodCode>> ofAnObject) {
        if (!site.isCall() && !site.isStaticField()) {
            return Stream.empty();
        }
        String type = site.isCall() ? site.call().owner : ((FieldInsnNode) site.instruction).owner;
        if (!isOwn(type)) {
            return Stream.empty();
        }
        boolean makesAnObject =
                site.isConstructorCall() && !type.equals(site.method.owner.superName);
        return makesAnObject
                ? ofAnObject.apply(type)
                : graph
                        .resolve(type, "<clinit>()V")
                        .filter(method -> isOwn(method.owner.name))
                        .stream();
    }

    /** Any method of an object may be called, by Flink or through an interface. */
    private Stream<MethodCode> entriesOf(String className) {
        return graph.withSupertypes(className).stream()
                .filter(type -> isOwn(type.name))
                .flatMap(type -> type.methods.stream().map(node -> graph.codeOf(type, node)))
                .filter(
                        method ->
                                !method.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)
                                        || method.isInitializer()
                                        || SERIALIZATION.contains(method.node.name)
                                        || (className.equals(name())
                                                && method.is(Opcodes.ACC_PUBLIC)
                                                && ROW_METHODS.contains(method.node.name)));
    }
}
