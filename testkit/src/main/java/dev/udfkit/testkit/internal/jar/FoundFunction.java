package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.code.SdkAnnotations;
import java.io.Serializable;
import java.util.Locale;

/** A class that is a function, or looks like one but has lost a superclass. */
public final class FoundFunction implements Serializable {
    public final String name;

    /** Whether Flink SQL would call it, and not only the DataStream API. */
    public final boolean isSql;

    /** Whether another function extends it. */
    public final boolean isBase;

    public final boolean isPublic;

    /** From {@code @SqlFunction}, in lower case. Empty without one. */
    public final String sqlName;

    public final int javaVersion;

    FoundFunction(ClassFile file, boolean isSql, boolean isBase) {
        this.name = file.name();
        this.isSql = isSql;
        this.isBase = isBase;
        this.isPublic = file.isPublic();
        this.sqlName =
                SdkAnnotations.sqlFunction(file.declarations().visibleAnnotations)
                        .map(values -> String.valueOf(values.getOrDefault("name", "")))
                        .orElse("")
                        .toLowerCase(Locale.ROOT);
        this.javaVersion = file.javaVersion();
    }

    /** Java, Kotlin and Scala all put a number in the name of such a class. */
    public boolean isAnonymous() {
        return name.matches(".*\\$\\d.*");
    }
}
