package dev.udfkit.testkit;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Translates the names that the internals use for laws, advice and plans. */
final class ConstantNames {
    private ConstantNames() {}

    /** RETRACTION_BEFORE_MERGE becomes RetractionBeforeMerge. */
    static String of(Enum<?> constant) {
        return Arrays.stream(constant.name().split("_", -1))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(joining());
    }

    static <E extends Enum<E>> Set<E> asSet(Class<E> type, Set<String> names) {
        Set<E> constants = EnumSet.allOf(type);
        constants.removeIf(constant -> !names.contains(constant.toString()));
        return Collections.unmodifiableSet(constants);
    }

    static <E extends Enum<E>, V> Map<E, V> asMap(Class<E> type, Map<String, V> byName) {
        Map<E, V> map = new EnumMap<>(type);
        asSet(type, byName.keySet())
                .forEach(constant -> map.put(constant, byName.get(constant.toString())));
        return Collections.unmodifiableMap(map);
    }
}
