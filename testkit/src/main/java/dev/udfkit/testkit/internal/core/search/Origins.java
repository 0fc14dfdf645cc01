package dev.udfkit.testkit.internal.core.search;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.DataFlow;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.OwnCode;
import dev.udfkit.testkit.internal.code.Site;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Executable;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** Reads from an exception where it comes from. */
public final class Origins {
    /** These report a mistake in the code, whoever throws them. */
    private static final List<Class<?>> MISTAKES =
            List.of(
                    Error.class,
                    NullPointerException.class,
                    IndexOutOfBoundsException.class,
                    ClassCastException.class,
                    IllegalStateException.class,
                    NoSuchElementException.class,
                    ConcurrentModificationException.class,
                    NegativeArraySizeException.class,
                    ArrayStoreException.class,
                    IllegalMonitorStateException.class);

    private static final List<Class<?>> STREAMS =
            List.of(ByteBuffer.class, InputStream.class, Reader.class);
    private static final List<Class<?>> TEXT =
            List.of(CharSequence.class, char[].class, byte[].class);
    private static final String BY_ZERO = "/ by zero";
    private static final Pattern OVERFLOW = Pattern.compile("(?i).*(overflow|out of .*range).*");

    private static final Pattern OF_A_MATCHER = Pattern.compile("java/util/regex/Matcher\\.");
    private static final Pattern TAKES_ANY_TEXT =
            Pattern.compile(
                    "java/lang/String\\.(split|matches|replace(All|First))\\(|java/util/regex/Matcher\\.replace(All|First)\\(");

    private final FunctionCode code;
    private final Map<StackTraceElement, Boolean> readsText = new HashMap<>();
    private final Map<List<StackTraceElement>, List<Site>> sites = new HashMap<>();
    private final Map<Site, Boolean> getsAnArgument = new HashMap<>();

    public Origins(FunctionCode code) {
        this.code = code;
    }

    /** The innermost line of the function's own code that it has come through. */
    public Optional<StackTraceElement> place(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace()).filter(this::isOwn).findFirst();
    }

    /**
     * The call or the cast in the function's own code that has failed, and any like it on the same
     * line. Empty if that code has thrown it itself.
     */
    public List<Site> sites(Throwable thrown) {
        List<StackTraceElement> frames = List.of(thrown.getStackTrace());
        int own = foreignFrames(thrown).size();
        if (own == frames.size() || (own == 0 && !(thrown instanceof ClassCastException))) {
            return List.of();
        }
        Predicate<Site> fails =
                site ->
                        own == 0
                                ? site.opcode() == Opcodes.CHECKCAST
                                : site.isCall() && mayRun(site.call(), frames.get(own - 1));
        return sites.computeIfAbsent(
                frames.subList(Math.max(0, own - 1), own + 1),
                unused -> code.sitesAt(frames.get(own)).stream().filter(fails).collect(toList()));
    }

    /** Whether the function's own code has thrown it, or a precondition that it calls. */
    public boolean isDeliberate(Throwable thrown) {
        Throwable root = ExceptionUtils.getRootCause(thrown);
        // A wrapper of any other class only passes on what its cause says.
        Predicate<Throwable> speaksForItself =
                link ->
                        link == root
                                || link instanceof IllegalArgumentException
                                || link instanceof DateTimeException;
        return !isMistake(root)
                && ExceptionUtils.getThrowableList(thrown).stream()
                        .filter(speaksForItself)
                        .anyMatch(this::isOwnThrow);
    }

    public static boolean isMistake(Throwable thrown) {
        return MISTAKES.stream().anyMatch(type -> type.isInstance(thrown))
                || BY_ZERO.equals(thrown.getMessage());
    }

    /**
     * Hot code throws without message or stack: for a division by zero, and from Java 25 on for an
     * overflow too. The first few exceptions of a class tell which it is.
     */
    boolean isOverflow(Throwable thrown) {
        Throwable root = ExceptionUtils.getRootCause(thrown);
        if (!(root instanceof ArithmeticException)) {
            return false;
        } else if (root.getStackTrace().length == 0) {
            return Runtime.version().feature() >= 25 && !code.history().contains(BY_ZERO);
        } else if (BY_ZERO.equals(root.getMessage())) {
            code.history().add(BY_ZERO);
        }
        return OVERFLOW.matcher(String.valueOf(root.getMessage())).matches();
    }

    /** False if the call that has thrown it is given nothing but constants. */
    public boolean mayComeFromAnArgument(Throwable thrown) {
        List<Site> calls = sites(ExceptionUtils.getRootCause(thrown));
        return calls.isEmpty()
                || calls.stream()
                        .anyMatch(
                                call -> getsAnArgument.computeIfAbsent(call, this::getsAnArgument));
    }

    /**
     * Whether it may say that text does not parse: it is a library's, or checked, or the JDK has
     * thrown it while reading text or bytes.
     */
    boolean mayBeFromAParser(Throwable thrown) {
        Throwable root = ExceptionUtils.getRootCause(thrown);
        return !(root instanceof NullPointerException)
                && ExceptionUtils.getThrowableList(thrown).stream()
                        .filter(link -> !isMistake(link) && !foreignFrames(link).isEmpty())
                        .anyMatch(
                                link ->
                                        ((isOfALibrary(link) || !(link instanceof RuntimeException))
                                                        && place(link).equals(place(root)))
                                                || foreignFrames(link).stream()
                                                        .anyMatch(
                                                                frame ->
                                                                        readsText.computeIfAbsent(
                                                                                frame,
                                                                                this::readsText)));
    }

    /** Whether a library has checked an argument, and turned it down. */
    boolean isRejectedByALibrary(Throwable thrown) {
        Throwable root = ExceptionUtils.getRootCause(thrown);
        return root instanceof IllegalArgumentException && isOfALibrary(root);
    }

    /** The frames of the JDK and of libraries above the function's own. */
    List<StackTraceElement> foreignFrames(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .takeWhile(frame -> !isOwn(frame))
                .collect(toList());
    }

    private static boolean mayRun(MethodInsnNode call, StackTraceElement frame) {
        return call.name.equals(frame.getMethodName())
                && (!call.name.equals("<init>")
                        || call.owner.replace('/', '.').equals(frame.getClassName()));
    }

    private boolean isOfALibrary(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .limit(1)
                .anyMatch(frame -> code.isLibrary(frame.getClassName()));
    }

    /** Whether it is a call to a {@code Matcher} whose pattern is not the code's own. */
    public boolean matchesByAGivenPattern(Site call) {
        DataFlow flow = code.flow();
        return call.calls(OF_A_MATCHER)
                && !flow.operands(call).stream()
                        .limit(1)
                        .flatMap(matcher -> flow.origins(matcher).stream())
                        .allMatch(
                                made ->
                                        flow.operands(made).stream()
                                                .limit(1)
                                                .anyMatch(flow::isFixed));
    }

    private boolean getsAnArgument(Site call) {
        List<DataFlow.Use> operands = code.flow().operands(call);
        // The first operand of a constructor is the new object, and a regular expression takes any
        // text.
        int blameless =
                call.isConstructorCall()
                                || (call.calls(TAKES_ANY_TEXT) && !matchesByAGivenPattern(call))
                        ? 1
                        : 0;
        return operands.size() <= blameless
                || !operands.stream().skip(blameless).allMatch(code.flow()::isFixed);
    }

    private boolean isOwn(StackTraceElement frame) {
        return code.isOwn(frame.getClassName()) || OwnCode.isSdk(frame.getClassName());
    }

    private boolean isOwnThrow(Throwable thrown) {
        return thrown.getStackTrace().length > 0
                && (foreignFrames(thrown).isEmpty()
                        || (thrown instanceof IllegalArgumentException
                                && sites(thrown).stream().anyMatch(this::isAPrecondition)));
    }

    /**
     * A library's call that is made only so that it throws: it takes a condition, or is static and
     * gives nothing that is used.
     */
    private boolean isAPrecondition(Site site) {
        if (!site.isCall() || site.call().owner.startsWith("java/")) {
            return false;
        }
        boolean isDropped =
                site.call().desc.endsWith("V")
                        || site.method.sites.get(site.index() + 1).opcode() == Opcodes.POP;
        return isDropped
                && (site.opcode() == Opcodes.INVOKESTATIC || site.call().desc.startsWith("(Z"));
    }

    private boolean readsText(StackTraceElement frame) {
        try {
            return code.load(frame.getClassName()).stream()
                    .anyMatch(
                            type ->
                                    isOneOf(STREAMS, type)
                                            || named(type, frame.getMethodName())
                                                    .flatMap(
                                                            method ->
                                                                    Arrays.stream(
                                                                            method
                                                                                    .getParameterTypes()))
                                                    .anyMatch(
                                                            parameter ->
                                                                    isOneOf(TEXT, parameter)
                                                                            || isOneOf(
                                                                                    STREAMS,
                                                                                    parameter)));
        } catch (NoClassDefFoundError optionalDependency) {
            return false;
        }
    }

    private static boolean isOneOf(List<Class<?>> kinds, Class<?> type) {
        return kinds.stream().anyMatch(kind -> kind.isAssignableFrom(type));
    }

    private static Stream<? extends Executable> named(Class<?> type, String name) {
        return name.equals("<init>")
                ? Arrays.stream(type.getDeclaredConstructors())
                : Arrays.stream(type.getDeclaredMethods())
                        .filter(method -> method.getName().equals(name));
    }
}
