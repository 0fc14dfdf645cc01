package dev.udfkit.testkit.internal.core.result;

import java.io.Serializable;

/** A line of the user's source. */
public final class Place implements Serializable {
    /** Below its source root, as in {@code com/acme/Median.java}. */
    public final String file;

    /** 0 for a class that was compiled without line numbers. */
    public final int line;

    public Place(String file, int line) {
        this.file = file;
        this.line = line;
    }

    public String fileName() {
        return file.substring(file.lastIndexOf('/') + 1);
    }

    public String asParagraph() {
        return "  at " + this;
    }

    @Override
    public String toString() {
        return fileName() + (line > 0 ? ":" + line : "");
    }
}
