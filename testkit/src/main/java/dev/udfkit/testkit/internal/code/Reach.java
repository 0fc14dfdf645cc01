package dev.udfkit.testkit.internal.code;

import dev.udfkit.testkit.internal.code.ClassCalls.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;

/** Reads from a function's bytecode, without running it, whether it can act outside the JVM. */
public final class Reach {
    private static final Pattern EXIT =
            Pattern.compile("java\\.lang\\.(System\\.exit|Runtime\\.(exit|halt))");

    /** A library opens URLs and looks hosts up for harmless reasons too, such as its resources. */
    private static final Pattern IN_OWN_CODE =
            Pattern.compile(
                    "java\\.net\\.(URL\\.(open\\w+|getContent)|InetAddress\\.get(All)?ByName)");

    /** Clients are named where interfaces would hide their sockets from this search. */
    private static final Pattern IN_ANY_CODE =
            Pattern.compile(
                    String.join(
                            "|",
                            "java\\.lang\\.(ProcessBuilder\\.start|Runtime\\.exec).*",
                            "java\\.net\\.((Datagram|Multicast)?Socket\\.(<init>|connect|send)|HttpURLConnection\\..*|http\\.HttpClient\\.send.*)",
                            "java\\.nio\\.channels\\.\\w*(Socket|Datagram)Channel\\.open",
                            "javax\\.net\\.(ssl\\.)?(\\w*SocketFactory\\.createSocket|HttpsURLConnection\\..*)",
                            "java\\.sql\\.Driver(Manager)?\\.(getConnection|connect)|.*DataSource\\.getConnection",
                            "javax\\.naming\\..*Context\\..*|java\\.rmi\\.(Naming|registry)\\..*",
                            "org\\.apache\\.(http\\.impl\\.(nio\\.)?client|hc\\.client5\\.http\\.impl|commons\\.httpclient|kafka\\.clients|hadoop\\.hbase\\.client|zookeeper|curator|thrift\\.transport)\\..*",
                            "(okhttp3\\.OkHttpClient|org\\.jsoup\\.Connection|cn\\.hutool\\.http\\.HttpRequest|retrofit2|feign|redis\\.clients|io\\.lettuce|org\\.redisson|com\\.mongodb\\.(client|MongoClient)|com\\.datastax|io\\.grpc|io\\.vertx|org\\.asynchttpclient|org\\.elasticsearch\\.client|co\\.elastic\\.clients|org\\.opensearch\\.client|com\\.rabbitmq|com\\.zaxxer\\.hikari|software\\.amazon\\.awssdk|com\\.amazonaws\\.services|com\\.google\\.cloud|com\\.azure|com\\.openai|dev\\.langchain4j\\.model|org\\.springframework\\.(jdbc|web\\.client|web\\.reactive))[.$].*",
                            ".*\\.netty\\.bootstrap\\..*"));

    private static final Pattern FROM_THE_JOB =
            Pattern.compile(
                    ".*\\.FunctionContext\\.get(JobParameter|CachedFile|ExternalResourceInfos)");

    private static final Pattern FROM_THE_MACHINE =
            Pattern.compile(
                    "java\\.(lang\\.System\\.get(env|Property)|io\\.(File(InputStream|Reader)?|RandomAccessFile)\\..*|nio\\.file\\.Files\\..*)");

    private static final Pattern LOGGING =
            Pattern.compile("org\\.(slf4j|apache\\.(log4j|logging|commons\\.logging))\\..*");

    private final OwnCode code;
    private final Map<String, ClassCalls> classes = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private final Deque<Site> pending = new ArrayDeque<>();
    private final List<Site> visited = new ArrayList<>();
    private final boolean intoLibraries;
    private final Predicate<String> isOwn;

    private Reach(Class<?> function, boolean intoLibraries) {
        this(function, intoLibraries, new OwnCode(function)::contains);
    }

    private Reach(Class<?> function, boolean intoLibraries, Predicate<String> isOwn) {
        this.code = new OwnCode(function);
        this.isOwn = isOwn;
        this.intoLibraries = intoLibraries;
        instantiate(function.getName(), function.getName());
    }

    /** A call that leads to the network, a database or a process, and where it is made. */
    public static Optional<String> outside(Class<?> function) {
        return new Reach(function, true).find(Reach::leadsOutside);
    }

    /** A call that asks for a parameter, a variable or a file, and where it is made. */
    public static Optional<String> configuration(Class<?> function) {
        return new Reach(function, true)
                .find(
                        (call, own) ->
                                FROM_THE_JOB.matcher(call.toString()).matches()
                                        || (own
                                                && FROM_THE_MACHINE
                                                        .matcher(call.toString())
                                                        .matches()));
    }

    /** A call in the function's own code that ends the JVM, and where it is made. */
    public static Optional<String> exit(Class<?> function) {
        return new Reach(function, false)
                .find((call, own) -> EXIT.matcher(call.toString()).matches());
    }

    /** Hands over the class, and the name and descriptor, of each method that may ever run. */
    public static void forEachMethod(
            Class<?> function, Predicate<String> isOwn, BiConsumer<String, String> action) {
        Reach reach = new Reach(function, false, isOwn);
        Optional<String> unused = reach.find((call, own) -> false);
        reach.visited.forEach(
                method -> action.accept(method.owner, method.name + method.descriptor));
    }

    private static boolean leadsOutside(Site call, boolean own) {
        boolean handsOverAUrl =
                !call.owner.startsWith("java.")
                        && call.descriptor.matches(".*Ljava/net/URL;.*\\).*");
        return IN_ANY_CODE.matcher(call.toString()).matches()
                || (own && (handsOverAUrl || IN_OWN_CODE.matcher(call.toString()).matches()));
    }

    private Optional<String> find(BiPredicate<Site, Boolean> wanted) {
        while (!pending.isEmpty()) {
            Site method = pending.remove();
            visited.add(method);
            boolean own = isOwn.test(method.owner);
            List<Site> calls =
                    classOf(method.owner)
                            .calls
                            .getOrDefault(method.name + method.descriptor, List.of());
            boolean readsResource =
                    calls.stream().anyMatch(call -> call.name.startsWith("getResource"));
            for (Site call : calls) {
                String place = own ? call.place : method.place;
                if (wanted.test(call, own && !readsResource)) {
                    return Optional.of(
                            ClassUtils.getShortClassName(call.owner)
                                    + "."
                                    + call.name
                                    + (own ? " in " : " by way of ")
                                    + place);
                } else if (call.name.equals("<init>") && isOwn.test(call.owner)) {
                    instantiate(call.owner, place);
                }
                // A library's initializer runs once, and may start a process just to learn the
                // platform.
                if (isOwn.test(call.owner)) {
                    follow(call.owner, "<clinit>", "()V", place);
                }
                follow(call.owner, call.name, call.descriptor, place);
            }
        }
        return Optional.empty();
    }

    /** Any method of an object may be called, by Flink or through an interface. */
    private void instantiate(String className, String place) {
        if (isOwn.test(className) && seen.add(className)) {
            ClassCalls type = classOf(className);
            type.entries.forEach(
                    method -> follow(className, method.name, method.descriptor, place));
            type.supertypes.forEach(supertype -> instantiate(supertype, place));
        }
    }

    private void follow(String className, String name, String descriptor, String place) {
        if (!isSearched(className) || !seen.add(className + "." + name + descriptor)) {
            return;
        }
        if (classOf(className).calls.containsKey(name + descriptor)) {
            pending.add(new Site(className, name, descriptor, place));
        } else {
            classOf(className)
                    .supertypes
                    .forEach(supertype -> follow(supertype, name, descriptor, place));
        }
    }

    private boolean isSearched(String className) {
        return isOwn.test(className)
                || (intoLibraries
                        && !OwnCode.isPlatform(className)
                        && !LOGGING.matcher(className).matches());
    }

    private ClassCalls classOf(String className) {
        return classes.computeIfAbsent(
                className,
                name -> {
                    ClassCalls calls = new ClassCalls(name);
                    code.read(name, calls);
                    return calls;
                });
    }
}
