package dev.udfkit.testkit.internal.laws.threads;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.code.watch.Watcher;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Formatter;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Scanner;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Follows what one instance opens. A handle of the JDK's is asked whether it is closed. Any other
 * {@link AutoCloseable} counts as left open only if {@code open} has kept it, no library that could
 * close it unseen has been given it, and {@code close} has not so much as touched it.
 */
final class OpenResources implements Watcher {
    private static final Pattern FACTORY = Pattern.compile("(create|open|connect|new).*");
    private static final Pattern RELEASES =
            Pattern.compile("(?i)close|shutdown|stop|dispose|release|destroy|disconnect");

    private static final Pattern COLLECTS =
            Pattern.compile("java/util/[\\w/]+\\.(add|put|of\\(|set\\(|asList)");

    private static final Pattern ADDS_A_HOOK =
            Pattern.compile(
                    "(java/lang/Runtime|org/apache/flink/util/ShutdownHookUtil)\\.addShutdownHook");

    /** The handles of the JDK's that cannot be asked. */
    private static final Pattern OPENS_UNASKABLE =
            Pattern.compile(
                    "java/nio/(file/Files\\.newOutputStream|channels/Selector\\.open|file/FileSystem\\.newWatchService)");

    /** These are mostly in memory or around something else. A pool shows by its threads. */
    private static final List<Class<?>> NOT_FOLLOWED =
            List.of(
                    InputStream.class,
                    OutputStream.class,
                    Reader.class,
                    Writer.class,
                    Scanner.class,
                    Formatter.class,
                    BaseStream.class,
                    ExecutorService.class);

    private final FunctionCode code;
    private final List<Resource> opened = new ArrayList<>();
    private final IdentityHashMap<Object, Resource> clients = new IdentityHashMap<>();
    private final Map<Thread, Site> hooks = new LinkedHashMap<>();
    private volatile @Nullable Subtask subtask;

    OpenResources(FunctionCode code) {
        this.code = code;
    }

    static boolean areOpenedIn(FunctionCode code) {
        return code.sites()
                .anyMatch(
                        site ->
                                site.calls(ADDS_A_HOOK)
                                        || Handles.isOpenedBy(site)
                                        || makesAClient(site, code));
    }

    void follow(Subtask instance) {
        subtask = instance;
    }

    /** Closes what is still open, and says where the first of it came from. */
    synchronized Optional<Site> closeWhatIsLeft() {
        List<Resource> left =
                opened.stream()
                        .filter(resource -> resource.isOpen.getAsBoolean())
                        .collect(toList());
        left.forEach(resource -> IOUtils.closeQuietly(resource.object));
        return left.stream().map(resource -> resource.site).findFirst();
    }

    /** Removes the shutdown hooks that are left, and says where the first of them came from. */
    synchronized Optional<Site> removeHooks() {
        hooks.keySet().removeIf(hook -> !Runtime.getRuntime().removeShutdownHook(hook));
        return hooks.values().stream().findFirst();
    }

    @Override
    public synchronized void before(Site site, @Nullable Object[] operands) {
        noteHooks(site, operands);
        if (site.method.node.name.equals("close")) {
            // A library may have called it, and it need not touch its own fields.
            clients.values()
                    .forEach(
                            client ->
                                    client.released |=
                                            client.closesIn.equals(site.method.owner.name));
        }
        for (int i = 0; i < operands.length && !clients.isEmpty(); i++) {
            Resource client = clients.get(operands[i]);
            if (client != null) {
                boolean handedOver =
                        site.isCall()
                                && !(i == 0 && site.hasReceiver())
                                && !code.isOwn(site.call().owner);
                // The function's own close method would be seen, wherever it is called from.
                boolean staysInSight =
                        handedOver
                                && site.calls(COLLECTS)
                                && code.isOwn(client.object.getClass().getName());
                client.kept |= staysInSight || (site.opcode() == Opcodes.PUTFIELD && i == 1);
                client.released |= (handedOver && !staysInSight) || mayRelease(site, i);
            }
        }
    }

    @Override
    public void after(Site site, @Nullable Object[] operands, Object result) {
        noteHooks(site, new Object[] {result});
        Subtask followed = subtask;
        if (followed == null || !site.isCall() || !(result instanceof AutoCloseable)) {
            return;
        }
        synchronized (this) {
            Resource resource = new Resource((AutoCloseable) result, site);
            if (Handles.isOpenedBy(site)) {
                resource.isOpen = Handles.isOpen(result);
                opened.add(resource);
            } else if (followed.phase() == Subtask.Phase.OPENING
                    && makesAClient(site, code)
                    && Arrays.stream(operands).noneMatch(AutoCloseable.class::isInstance)
                    && hasWorkInClose(result)) {
                resource.closesIn = Type.getInternalName(ownerOfClose(result));
                clients.put(result, resource);
                opened.add(resource);
            }
        }
    }

    private synchronized void noteHooks(Site site, @Nullable Object[] values) {
        for (Object value : values) {
            if (value instanceof Thread && site.calls(ADDS_A_HOOK)) {
                hooks.put((Thread) value, site);
            }
        }
    }

    /** Whether the instruction may close its operand, or share it with other instances. */
    private boolean mayRelease(Site site, int operand) {
        boolean closing = requireNonNull(subtask).phase() == Subtask.Phase.CLOSING;
        return (closing && site.opcode() != Opcodes.PUTFIELD)
                || site.opcode() == Opcodes.PUTSTATIC
                || (operand == 0
                        && site.hasReceiver()
                        && RELEASES.matcher(site.call().name).find());
    }

    /** What a method of another resource returns is usually closed along with that. */
    private static boolean makesAClient(Site site, FunctionCode code) {
        if (!site.isCall() || site.calls(OPENS_UNASKABLE)) {
            return site.isCall();
        }
        MethodInsnNode call = site.call();
        Type result =
                call.name.equals("<init>")
                        ? Type.getObjectType(call.owner)
                        : Type.getReturnType(call.desc);
        boolean factory =
                !code.isOwn(call.owner)
                        && (site.hasReceiver()
                                ? call.name.equals("build")
                                : FACTORY.matcher(call.name).matches());
        return (call.name.equals("<init>") || factory)
                && result.getSort() == Type.OBJECT
                && !result.getInternalName().startsWith("java/")
                && code.load(result.getInternalName())
                        .filter(AutoCloseable.class::isAssignableFrom)
                        .filter(
                                type ->
                                        NOT_FOLLOWED.stream()
                                                .noneMatch(kind -> kind.isAssignableFrom(type)))
                        .isPresent();
    }

    private static Class<?> ownerOfClose(Object client) {
        return Arrays.stream(client.getClass().getMethods())
                .filter(
                        method ->
                                method.getName().equals("close") && method.getParameterCount() == 0)
                .findFirst()
                .orElseThrow()
                .getDeclaringClass();
    }

    private static boolean hasWorkInClose(Object client) {
        Class<?> owner = ownerOfClose(client);
        if (owner.getClassLoader() == null) {
            return true;
        }
        return ClassFile.find(owner.getClassLoader(), owner.getName()).map(ClassFile::tree).stream()
                .flatMap(
                        type ->
                                type.methods.stream()
                                        .filter(node -> node.name.equals("close"))
                                        .map(node -> new MethodCode(type, node)))
                .anyMatch(close -> close.sites.stream().anyMatch(Site::touchesObjects));
    }

    private static final class Resource {
        final AutoCloseable object;
        final Site site;

        /** The class whose close method it has. */
        String closesIn = "";

        boolean kept;
        boolean released;
        BooleanSupplier isOpen = () -> kept && !released;

        Resource(AutoCloseable object, Site site) {
            this.object = object;
            this.site = site;
        }
    }
}
