package dev.udfkit.testkit.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.udfkit.testkit.internal.core.result.Result;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.SerializationUtils;

/**
 * One page for all the test JVMs of a build. Those that have the same value in the system property
 * {@code udfkit.build} add to it, and any other starts it anew.
 */
public final class SharedPage {
    private static final String BUILD =
            System.getProperty("udfkit.build", UUID.randomUUID().toString());

    private final Path folder;

    public SharedPage(Path folder) {
        this.folder = folder;
    }

    public void add(List<Result> added, SourceFiles sources) throws IOException {
        Path store = Files.createDirectories(folder).resolve(".entries");
        try (FileChannel lock =
                FileChannel.open(
                        folder.resolve(".lock"),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.WRITE)) {
            lock.lock();
            byte[] mark = (BUILD + "\n").getBytes(UTF_8);
            ArrayList<Result> results = new ArrayList<>(earlier(store, mark));
            results.addAll(added);
            Files.write(store, ArrayUtils.addAll(mark, SerializationUtils.serialize(results)));
            String title = String.valueOf(Path.of("").toAbsolutePath().getFileName());
            new ReportPage(title, results, result -> sources, false).write(folder);
        }
    }

    private static List<Result> earlier(Path store, byte[] mark) throws IOException {
        byte[] bytes = Files.exists(store) ? Files.readAllBytes(store) : new byte[0];
        return Arrays.equals(Arrays.copyOf(bytes, mark.length), mark)
                ? SerializationUtils.<List<Result>>deserialize(
                        Arrays.copyOfRange(bytes, mark.length, bytes.length))
                : List.of();
    }
}
