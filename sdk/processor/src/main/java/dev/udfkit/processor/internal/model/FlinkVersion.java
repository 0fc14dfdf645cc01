package dev.udfkit.processor.internal.model;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * The rules in which Flink versions differ. The version shows in the public classes on the user's
 * class path, which no later release renames and no build tool strips.
 */
public final class FlinkVersion {
    private static final String TYPES = "org.apache.flink.table.types.";

    private static final String KEYWORDS_OF_FLINK_1 =
            "ARRAY BIGINT BINARY BOOLEAN BYTES CHAR DATE DAY DEC DECIMAL DOUBLE FLOAT HOUR INT"
                    + " INTEGER INTERVAL LEGACY LOCAL MAP MINUTE MONTH MULTISET NOT NULL NUMERIC"
                    + " PRECISION RAW ROW SECOND SMALLINT STRING TIME TIMESTAMP TIMESTAMP_LTZ"
                    + " TINYINT TO VARBINARY VARCHAR WITH WITHOUT YEAR ZONE";
    private static final String LAST_TYPE_OF_FLINK_1 = "UNRESOLVED";

    private final Mirrors mirrors;
    private @Nullable Set<String> typeKeywords;

    FlinkVersion(Mirrors mirrors) {
        this.mirrors = mirrors;
    }

    /** Whether this is Flink 2 or later, which has no legacy type system and validates names. */
    public boolean isTwoOrLater() {
        return mirrors.find(TYPES + "inference.StaticArgument") != null;
    }

    /** Whether a hint for a nullable type is refused on a primitive parameter. */
    public boolean refusesUnboxing() {
        return isTwoOrLater();
    }

    /**
     * Whether an async table function can be more than a connector's lookup function. That came
     * with Flink 2.2, as did vector search.
     */
    public boolean callsAsyncTablesFromSql() {
        return mirrors.find(Names.FUNCTIONS + "VectorSearchFunction") != null;
    }

    /**
     * The finest TIME that the planner knows. Before Flink 2.3, which brought BITMAP, all are
     * TIME(0).
     */
    public int maxTimePrecision() {
        return mirrors.find(TYPES + "logical.BitmapType") != null ? 3 : 0;
    }

    /** The keywords of type strings. Each type that Flink has added since 1.20 is one. */
    public Set<String> typeKeywords() {
        if (typeKeywords == null) {
            typeKeywords = new HashSet<>(List.of(KEYWORDS_OF_FLINK_1.split(" ", -1)));
            typeKeywords.addAll(addedTypes());
            if (mirrors.find(TYPES + "logical.VariantType") != null) {
                // Flink 2.1 also gave an old type its keyword.
                typeKeywords.add("STRUCTURED");
            }
        }
        return typeKeywords;
    }

    private List<String> addedTypes() {
        TypeElement roots = mirrors.find(TYPES + "logical.LogicalTypeRoot");
        if (roots == null) {
            throw new IllegalStateException("flink-table-common lacks LogicalTypeRoot.");
        }
        return roots.getEnclosedElements().stream()
                .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                .map(member -> member.getSimpleName().toString())
                .dropWhile(name -> !name.equals(LAST_TYPE_OF_FLINK_1))
                .skip(1)
                .collect(Collectors.toList());
    }
}
