package dev.udfkit.sdk.tally;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.udfkit.sdk.internal.keys.KeyType;
import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The header of a group's cells: the format's version, and the name and type of each tally. */
final class Directory {
    static final byte VERSION = 1;
    static final int MAX_NAME_BYTES = 255;

    /** With the longest names, this many still fit the two bytes of the header's length. */
    static final int MAX_TALLIES = 250;

    private static final int ENTRIES_AT = 3;

    /** One tally's name and type. */
    static final class Entry implements Serializable {
        private static final long serialVersionUID = 1L;

        final String name;
        final Kind kind;

        // The tags of the classes that the tally holds, or 0.
        private final byte first;
        private final byte second;

        Entry(String name, Kind kind, int first, int second) {
            this.name = name;
            this.kind = kind;
            this.first = (byte) first;
            this.second = (byte) second;
        }

        boolean hasTypeOf(Entry other) {
            return kind == other.kind && first == other.first && second == other.second;
        }

        String type() {
            StringJoiner type =
                    new StringJoiner(" and ", kind.label + " of ", "").setEmptyValue(kind.label);
            for (byte tag : new byte[] {first, second}) {
                if (tag != 0) {
                    type.add(KeyType.nameOf(tag));
                }
            }
            return type.toString();
        }
    }

    private Directory() {}

    static byte[] write(List<Entry> entries) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(new byte[ENTRIES_AT]);
        for (Entry entry : entries) {
            byte[] name = entry.name.getBytes(UTF_8);
            out.writeBytes(
                    new byte[] {entry.kind.code, entry.first, entry.second, (byte) name.length});
            out.writeBytes(name);
        }
        byte[] header = out.toByteArray();
        header[0] = VERSION;
        header[1] = (byte) header.length;
        header[2] = (byte) (header.length >> Byte.SIZE);
        return header;
    }

    static List<Entry> read(byte[] cells) {
        if (cells[0] != VERSION) {
            throw new IllegalStateException(
                    String.format(
                            "These tallies have format version %d, and this udfkit-sdk reads version %d."
                                    + " Restore them with the release that wrote them, or a later one."
                                    + " See docs/formats.md#tallies in udfkit.",
                            cells[0], VERSION));
        }
        List<Entry> entries = new ArrayList<>();
        for (int at = ENTRIES_AT; at < headerLength(cells); ) {
            Kind kind = Kind.withCode(cells[at++]);
            byte first = cells[at++];
            byte second = cells[at++];
            int length = Byte.toUnsignedInt(cells[at++]);
            entries.add(new Entry(new String(cells, at, length, UTF_8), kind, first, second));
            at += length;
        }
        return entries;
    }

    static int headerLength(byte[] cells) {
        return Byte.toUnsignedInt(cells[1]) | Byte.toUnsignedInt(cells[2]) << Byte.SIZE;
    }
}
