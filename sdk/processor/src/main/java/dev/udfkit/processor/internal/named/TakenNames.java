package dev.udfkit.processor.internal.named;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The names that the user's Flink keeps for itself. They are listed, because the parser that knows
 * them is not on a function's class path.
 */
final class TakenNames {
    private final Set<String> builtIn;
    private final Set<String> reserved;

    TakenNames(Mirrors mirrors) {
        String version = versionOf(mirrors);
        builtIn = read("built-in-functions.txt", version);
        reserved = read("reserved-words.txt", version);
    }

    boolean isBuiltIn(String name) {
        return builtIn.contains(name.toLowerCase(Locale.ROOT));
    }

    boolean isReserved(String name) {
        return reserved.contains(name.toLowerCase(Locale.ROOT));
    }

    /** Tells versions apart by a class that each introduced. */
    private static String versionOf(Mirrors mirrors) {
        if (mirrors.find("org.apache.flink.table.types.logical.BitmapType") != null) {
            return "2.3";
        }
        return mirrors.find(Names.FUNCTIONS + "VectorSearchFunction") != null ? "2.2" : "1.20";
    }

    private static Set<String> read(String resource, String version) {
        String text;
        try (InputStream bytes = TakenNames.class.getResourceAsStream(resource)) {
            text = new String(bytes.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Set<String> names = new HashSet<>();
        boolean applies = false;
        for (String line : text.split("\n", -1)) {
            List<String> words = List.of(line.split("[\\[\\] ]", -1));
            if (line.startsWith("[")) {
                applies = words.contains(version);
            } else if (applies) {
                names.addAll(words);
            }
        }
        return names;
    }
}
