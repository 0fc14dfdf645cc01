package dev.udfkit.testkit.internal.code;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;

/** Reads from a function's bytecode, without running it, whether it can act outside the JVM. */
public final class Effects {
    /** Shading may have put any package before a library's own. */
    private static final String RELOCATED = "(.+\\.)?";

    private static final Pattern PROCESS =
            Pattern.compile(
                    "java\\.lang\\.(ProcessBuilder\\.start|Runtime\\.exec).*|scala\\.sys\\.process\\..*");

    /** Libraries are searched. Named here is only what the search does not enter. */
    private static final Pattern CHANGES_FILES =
            Pattern.compile(
                    String.join(
                            "|",
                            "java\\.io\\.(File\\.(delete\\w*|renameTo|mkdirs?|createNewFile|set\\w+)|File(OutputStream|Writer)\\.<init>)",
                            "java\\.nio\\.file\\.Files\\.(delete\\w*|move|copy|write\\w*|new(OutputStream|BufferedWriter)|create(?!Temp)\\w+|set\\w+)",
                            "kotlin\\.io\\.(FilesKt|path\\.PathsKt)\\w*\\.(delete|write|append|copy|move|create(?!Temp)|printWriter|bufferedWriter).*",
                            "org\\.apache\\.flink\\.util\\.FileUtils\\.(delete|clean|write|copy|compress|expand)\\w*",
                            ".*\\.fs\\.FileSystem\\.(delete|create|append|rename|mkdirs|truncate)\\w*"));

    private static final Pattern PRINTS_TO_A_FILE =
            Pattern.compile(
                    "java/(io/Print(Stream|Writer)|util/Formatter)\\.<init>\\(Ljava/(io/File|lang/String);");

    private static final Pattern OPENS_EITHER_WAY =
            Pattern.compile(
                    "java\\.(io\\.RandomAccessFile\\.<init>|nio\\.(channels\\.\\w*FileChannel\\.open|file\\.Files\\.newByteChannel))");

    private static final Set<String> WRITE_OPTIONS = Set.of("WRITE", "APPEND", "DELETE_ON_CLOSE");

    private static final Pattern EXIT =
            Pattern.compile("java\\.lang\\.(System\\.exit|Runtime\\.(exit|halt))");

    /** A library opens URLs and looks hosts up for harmless reasons too, such as its resources. */
    private static final Pattern NETWORK_IN_OWN_CODE =
            Pattern.compile(
                    "java\\.net\\.(URL\\.(open\\w+|getContent)|InetAddress\\.get(All)?ByName)");

    /** Clients are named where interfaces would hide their sockets from this search. */
    private static final Pattern NETWORK =
            Pattern.compile(
                    String.join(
                            "|",
                            "java\\.net\\.((Datagram|Multicast)?Socket\\.(<init>|connect|send)|HttpURLConnection\\..*|http\\.HttpClient\\.send.*)",
                            "java\\.nio\\.channels\\.\\w*(Socket|Datagram)Channel\\.open",
                            "javax\\.net\\.(ssl\\.)?(\\w*SocketFactory\\.createSocket|HttpsURLConnection\\..*)",
                            "java\\.sql\\.Driver(Manager)?\\.(getConnection|connect)|.*DataSource\\.getConnection",
                            "javax\\.naming\\..*Context\\..*|java\\.rmi\\.(Naming|registry)\\..*",
                            RELOCATED
                                    + "org\\.apache\\.(http\\.impl\\.(nio\\.)?client|hc\\.client5\\.http\\.impl|commons\\.httpclient|kafka\\.clients|hadoop\\.hbase\\.client|zookeeper|curator|thrift\\.transport)\\..*",
                            RELOCATED
                                    + "(okhttp3\\.OkHttpClient|org\\.jsoup\\.Connection|cn\\.hutool\\.http\\.HttpRequest|retrofit2|feign|redis\\.clients|io\\.lettuce|org\\.redisson|com\\.mongodb\\.(client|MongoClient)|com\\.datastax|io\\.grpc|io\\.vertx|org\\.asynchttpclient|org\\.elasticsearch\\.client|co\\.elastic\\.clients|org\\.opensearch\\.client|com\\.rabbitmq|com\\.zaxxer\\.hikari|software\\.amazon\\.awssdk|com\\.amazonaws\\.services|com\\.google\\.cloud|com\\.azure|com\\.openai|dev\\.langchain4j\\.model|org\\.springframework\\.(jdbc|web\\.client|web\\.reactive))[.$].*",
                            ".*\\.netty\\.bootstrap\\..*"));

    private static final Pattern FROM_THE_JOB =
            Pattern.compile(
                    ".*\\.FunctionContext\\.get(JobParameter|CachedFile|ExternalResourceInfos)");

    private static final Pattern FROM_THE_MACHINE =
            Pattern.compile(
                    "java\\.(lang\\.System\\.get(env|Property)|io\\.(File(InputStream|Reader)?|RandomAccessFile)\\..*|nio\\.file\\.Files\\..*)");

    private final FunctionCode code;
    private final Optional<String> outside;
    private final Optional<String> harm;
    private final Optional<String> exit;

    Effects(FunctionCode code) {
        this.code = code;
        outside = find(code.reachable(), site -> matches(PROCESS, site) || leadsOutside(site));
        exit = find(code.reachable(), site -> matches(EXIT, site) && isOwn(site));
        Predicate<Site> harms = site -> matches(PROCESS, site) || changesFiles(site);
        harm =
                find(code.reachable(), harms)
                        .flatMap(anywhere -> find(code.reachableForRows(), harms));
    }

    /** A call that leads to the network, a database or a process, and where it is made. */
    public Optional<String> outside() {
        return outside;
    }

    /** A call that changes a file or starts a process while a row is handled, and where. */
    public Optional<String> harm() {
        return harm;
    }

    /** A call in the function's own code that ends the JVM, and where it is made. */
    public Optional<String> exit() {
        return exit;
    }

    /** A call that asks for a parameter, a variable or a file, and where it is made. */
    public Optional<String> configuration() {
        return find(
                code.reachable(),
                site ->
                        matches(FROM_THE_JOB, site)
                                || (matches(FROM_THE_MACHINE, site) && isOwnAndNoResource(site)));
    }

    /** Why it runs only if someone has asked for it by name. It completes "The function". */
    public Optional<String> whyNotToRunUnasked() {
        return outside.map(call -> "reaches the network, a database or a process: it calls " + call)
                .or(() -> harm.map(call -> "can change files: it calls " + call));
    }

    private boolean leadsOutside(Site site) {
        boolean handsOverAUrl =
                !site.call().owner.startsWith("java/")
                        && site.call().desc.matches(".*Ljava/net/URL;.*\\).*");
        return matches(NETWORK, site)
                || ((handsOverAUrl || matches(NETWORK_IN_OWN_CODE, site))
                        && isOwnAndNoResource(site));
    }

    private boolean changesFiles(Site site) {
        if (matches(OPENS_EITHER_WAY, site)) {
            return site.method.sites.stream().anyMatch(Effects::asksToWrite);
        }
        boolean writes = matches(CHANGES_FILES, site) || site.calls(PRINTS_TO_A_FILE);
        // A library spills into a temporary file, or unpacks its native code there.
        return writes && (isOwn(site) || !callsBeside(site, "createTemp"));
    }

    private static boolean asksToWrite(Site site) {
        return site.opcode() == Opcodes.GETSTATIC
                ? WRITE_OPTIONS.contains(((FieldInsnNode) site.instruction).name)
                : String.valueOf(site.constant()).matches("rw[sd]?");
    }

    private boolean isOwn(Site site) {
        return code.isOwn(site.method.owner.name);
    }

    private boolean isOwnAndNoResource(Site site) {
        return isOwn(site) && !callsBeside(site, "getResource");
    }

    private static boolean callsBeside(Site site, String prefix) {
        return site.method.sites.stream()
                .anyMatch(other -> other.isCall() && other.call().name.startsWith(prefix));
    }

    private static boolean matches(Pattern methods, Site site) {
        return methods.matcher(site.call().owner.replace('/', '.') + "." + site.call().name)
                .matches();
    }

    private Optional<String> find(Map<MethodCode, Optional<Site>> methods, Predicate<Site> wanted) {
        return methods.keySet().stream()
                .flatMap(method -> method.sites.stream())
                .filter(site -> site.isCall() && wanted.test(site))
                .findFirst()
                .map(site -> describe(site, methods));
    }

    private String describe(Site call, Map<MethodCode, Optional<Site>> callers) {
        Site place = call;
        while (!isOwn(place) && requireNonNull(callers.get(place.method)).isPresent()) {
            place = requireNonNull(callers.get(place.method)).orElseThrow();
        }
        return ClassUtils.getShortClassName(call.call().owner.replace('/', '.'))
                + "."
                + call.call().name
                + (isOwn(call) ? " in " : " by way of ")
                + place.method
                + (place.line() == 0 ? "" : ", line " + place.line());
    }
}
