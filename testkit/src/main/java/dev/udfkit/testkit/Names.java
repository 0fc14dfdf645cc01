package dev.udfkit.testkit;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Translates the names that the internals use for laws and plans. */
final class Names {
    private Names() {}

    static <E extends Enum<E>> Set<E> asSet(Class<E> type, Set<String> names) {
        Set<E> constants = EnumSet.allOf(type);
        constants.removeIf(constant -> !names.contains(constant.toString()));
        return Collections.unmodifiableSet(constants);
    }

    static <E extends Enum<E>> Map<E, String> asMap(Class<E> type, Map<String, String> reasons) {
        Map<E, String> map = new EnumMap<>(type);
        asSet(type, reasons.keySet())
                .forEach(constant -> map.put(constant, reasons.get(constant.toString())));
        return Collections.unmodifiableMap(map);
    }
}
