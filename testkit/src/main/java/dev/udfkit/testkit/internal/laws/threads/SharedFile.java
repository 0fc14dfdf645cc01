package dev.udfkit.testkit.internal.laws.threads;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.code.watch.Watcher;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Origin;
import dev.udfkit.testkit.internal.core.memory.Session;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Finds a file that a second instance's {@code open} writes anew, while the first is running. */
public final class SharedFile implements Watcher {
    private static final Pattern WRITES_ANEW =
            Pattern.compile(
                    "java/io/(FileOutputStream|FileWriter|Print(Stream|Writer))\\.<init>\\(Ljava/(io/File|lang/String);"
                            + "|java/nio/file/Files\\.(write|newOutputStream|newBufferedWriter|newByteChannel|copy\\([^)]*CopyOption)|java/nio/channels/FileChannel\\.open"
                            + "|.*/FileUtils\\.(copy\\w*File|write\\w*)\\(");

    private final Map<Path, Site> written = new ConcurrentHashMap<>();

    private SharedFile() {}

    /** The call that writes it. */
    public static Optional<Site> rewrittenByEachOpen(Session<?> session) {
        if (session.code().callTo(WRITES_ANEW).isEmpty() || !Sharing.isSafeToCopy(session.code())) {
            return Optional.empty();
        }
        SharedFile files = new SharedFile();
        try {
            Session<?> copy = ConcurrentRun.copy(session, files);
            return copy.onNew(
                    Origin.COPY,
                    first -> {
                        // What has been moved or deleted, or is empty, cannot be read half written.
                        Set<Path> ofTheFirst =
                                files.written.keySet().stream()
                                        .filter(file -> file.toFile().length() > 0)
                                        .collect(toSet());
                        files.written.clear();
                        copy.assume(copy.options().with(Options.SUBTASK, 1));
                        return copy.onNew(
                                Origin.COPY,
                                second ->
                                        ofTheFirst.stream()
                                                .sorted()
                                                .flatMap(
                                                        file ->
                                                                Stream.ofNullable(
                                                                        files.written.get(file)))
                                                .findFirst());
                    });
        } catch (FunctionFailure noCopy) {
            return Optional.empty();
        }
    }

    @Override
    public void before(Site site, @Nullable Object[] operands) {
        if (!site.calls(WRITES_ANEW)) {
            return;
        }
        List<@Nullable Object> options =
                Arrays.stream(operands)
                        .filter(Object[].class::isInstance)
                        .flatMap(array -> Arrays.stream((Object[]) array))
                        .collect(toList());
        boolean replaces = replaces(site, options);
        Arrays.stream(operands)
                .limit(site.isConstructorCall() ? 1 : operands.length)
                .filter(
                        operand ->
                                operand instanceof File
                                        || operand instanceof Path
                                        || (site.isConstructorCall() && operand != null))
                .reduce((source, target) -> target)
                .map(file -> Path.of(file.toString()).toAbsolutePath().normalize())
                .filter(file -> (replaces && Files.isRegularFile(file)) || !Files.exists(file))
                .ifPresent(file -> written.put(file, site));
    }

    @Override
    public void after(Site site, @Nullable Object[] operands, Object result) {}

    private static boolean replaces(Site site, List<@Nullable Object> options) {
        if (site.call().desc.contains("Z)")) {
            // Its last argument says whether to append.
            return site.method.sites.get(site.index() - 1).opcode() == Opcodes.ICONST_0;
        } else if (site.call().name.equals("copy")) {
            return options.contains(StandardCopyOption.REPLACE_EXISTING);
        }
        return options.contains(StandardOpenOption.TRUNCATE_EXISTING)
                || (options.isEmpty() && !site.call().desc.endsWith("Channel;"));
    }
}
