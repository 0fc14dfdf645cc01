package dev.udfkit.testkit.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.SerializationUtils;

/**
 * One page for all the test JVMs of a build. Those that have the same value in the system property
 * {@code udfkit.build} add to it, and any other starts it anew.
 */
final class SharedPage {
    private static final String BUILD =
            System.getProperty("udfkit.build", UUID.randomUUID().toString());

    private final Path folder;

    SharedPage(Path folder) {
        this.folder = folder;
    }

    void add(List<PageEntry> added) throws IOException {
        Path store = Files.createDirectories(folder).resolve(".entries");
        try (FileChannel lock =
                FileChannel.open(
                        folder.resolve(".lock"),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.WRITE)) {
            lock.lock();
            byte[] mark = (BUILD + "\n").getBytes(UTF_8);
            TreeMap<String, PageEntry> entries = new TreeMap<>(earlier(store, mark));
            added.forEach(entry -> entries.merge(entry.name(), entry, PageEntry::merge));
            Files.write(store, ArrayUtils.addAll(mark, SerializationUtils.serialize(entries)));
            new ReportPage(
                            String.valueOf(Path.of("").toAbsolutePath().getFileName()),
                            entries.values())
                    .write(folder);
        }
    }

    private static Map<String, PageEntry> earlier(Path store, byte[] mark) throws IOException {
        byte[] bytes = Files.exists(store) ? Files.readAllBytes(store) : new byte[0];
        return Arrays.equals(Arrays.copyOf(bytes, mark.length), mark)
                ? SerializationUtils.<Map<String, PageEntry>>deserialize(
                        Arrays.copyOfRange(bytes, mark.length, bytes.length))
                : Map.of();
    }
}
