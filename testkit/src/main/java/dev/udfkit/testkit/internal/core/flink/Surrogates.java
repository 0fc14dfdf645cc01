package dev.udfkit.testkit.internal.core.flink;

import dev.udfkit.testkit.internal.core.value.Misfit;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Finds half a surrogate pair in a result, before Flink's encoding turns it into a question mark.
 */
final class Surrogates {
    /** Where a search stops, so that objects may refer to each other. */
    private static final int DEEPEST = 8;

    private Surrogates() {}

    static void requirePairs(@Nullable Object result) {
        search(result, DEEPEST);
    }

    private static void search(@Nullable Object value, int depth) {
        if (value instanceof String || value instanceof StringData) {
            String text = value.toString();
            for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
                if (Character.getType(text.codePointAt(i)) == Character.SURROGATE) {
                    throw new Misfit(
                            "the text has half a surrogate pair at index "
                                    + i
                                    + ", which Flink writes as '?'. Count and cut by code points, as offsetByCodePoints does.");
                }
            }
        } else if (value != null && depth > 0) {
            partsOf(value).forEach(part -> search(part, depth - 1));
        }
    }

    private static Stream<?> partsOf(Object value) {
        if (value instanceof Object[]) {
            return Arrays.stream((Object[]) value);
        } else if (value instanceof Collection) {
            return ((Collection<?>) value).stream();
        } else if (value instanceof Map) {
            return Stream.of(((Map<?, ?>) value).keySet(), ((Map<?, ?>) value).values());
        } else if (value instanceof Row) {
            Row row = (Row) value;
            Set<String> names = row.getFieldNames(false);
            return names == null
                    ? IntStream.range(0, row.getArity()).mapToObj(row::getField)
                    : names.stream().map(row::getField);
        } else if (value instanceof GenericRowData) {
            return IntStream.range(0, ((GenericRowData) value).getArity())
                    .mapToObj(((GenericRowData) value)::getField);
        } else if (value instanceof Tuple) {
            return IntStream.range(0, ((Tuple) value).getArity())
                    .mapToObj(((Tuple) value)::getField);
        }
        return Stream.empty();
    }
}
