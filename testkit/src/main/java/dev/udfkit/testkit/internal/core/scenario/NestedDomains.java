package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Arrays, maps and rows over the domains of their parts. */
final class NestedDomains {
    private NestedDomains() {}

    /** Each list that differs from the given one in one simpler element. */
    private static List<List<@Nullable Object>> withOneSimpler(
            List<?> values, IntFunction<Domain> domains) {
        List<List<@Nullable Object>> results = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            for (Object simpler : value == null ? List.of() : domains.apply(i).simpler(value)) {
                List<@Nullable Object> changed = new ArrayList<>(values);
                changed.set(i, simpler);
                results.add(changed);
            }
        }
        return results;
    }

    static final class OfArray implements Domain {
        private final Domain elements;

        OfArray(Domain elements) {
            this.elements = elements;
        }

        @Override
        public Object draw(Draw draw) {
            List<@Nullable Object> values = new ArrayList<>();
            for (int left = draw.between(0, 4); left > 0; left--) {
                values.add(
                        !values.isEmpty() && draw.oneIn(4)
                                ? draw.pick(values)
                                : elements.draw(draw));
            }
            return values;
        }

        @Override
        public List<?> simpler(Object value) {
            List<?> values = (List<?>) value;
            List<Object> simpler = new ArrayList<>();
            for (int i = 0; i < values.size(); i++) {
                List<?> shorter = new ArrayList<>(values);
                shorter.remove(i);
                simpler.add(shorter);
            }
            simpler.addAll(withOneSimpler(values, i -> elements));
            return simpler;
        }
    }

    static final class OfMap implements Domain {
        private final Domain keys;
        private final Domain values;

        OfMap(Domain keys, Domain values) {
            this.keys = keys;
            this.values = values;
        }

        @Override
        public Object draw(Draw draw) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (int left = draw.between(0, 3); left > 0; left--) {
                map.put(keys.draw(draw), values.draw(draw));
            }
            return sorted(map);
        }

        static Object replacing(
                Map<?, ?> map,
                @Nullable Object oldKey,
                @Nullable Object key,
                @Nullable Object value) {
            Map<@Nullable Object, @Nullable Object> changed = new LinkedHashMap<>(map);
            changed.remove(oldKey);
            changed.put(key, value);
            return sorted(changed);
        }

        /** Equal maps must list their entries alike, or a retraction would differ from its row. */
        private static Object sorted(Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> sorted = new LinkedHashMap<>();
            map.keySet().stream()
                    .sorted(Comparator.comparing(ValueText::of))
                    .forEach(key -> sorted.put(key, map.get(key)));
            return sorted;
        }

        @Override
        public List<?> simpler(Object value) {
            List<Object> simpler = new ArrayList<>();
            for (Object key : ((Map<?, ?>) value).keySet()) {
                Map<?, ?> smaller = new LinkedHashMap<>((Map<?, ?>) value);
                smaller.remove(key);
                simpler.add(smaller);
            }
            return simpler;
        }
    }

    static final class OfRow implements Domain {
        private final List<Domain> fields;

        OfRow(List<Domain> fields) {
            this.fields = fields;
        }

        @Override
        public Object draw(Draw draw) {
            return new Struct(fields.stream().map(field -> field.draw(draw)).collect(toList()));
        }

        @Override
        public List<?> simpler(Object value) {
            return withOneSimpler(((Struct) value).fields(), fields::get).stream()
                    .map(Struct::new)
                    .collect(toList());
        }
    }
}
