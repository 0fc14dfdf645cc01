package dev.udfkit.testkit.internal.core.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.InternalFormat;
import dev.udfkit.testkit.internal.core.value.Opaque;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RawValueData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** The JDK's collections behind RAW, of the classes that the parameter or the code's casts name. */
final class RawDomain implements Domain {
    private static final List<Map.Entry<Class<?>, DataType>> ELEMENTS =
            List.of(
                    Map.entry(String.class, DataTypes.STRING()),
                    Map.entry(Long.class, DataTypes.BIGINT()),
                    Map.entry(Integer.class, DataTypes.INT()),
                    Map.entry(Double.class, DataTypes.DOUBLE()),
                    Map.entry(Float.class, DataTypes.FLOAT()),
                    Map.entry(Boolean.class, DataTypes.BOOLEAN()),
                    Map.entry(BigDecimal.class, DataTypes.DECIMAL(12, 2)),
                    Map.entry(LocalDate.class, DataTypes.DATE()),
                    Map.entry(LocalDateTime.class, DataTypes.TIMESTAMP(3)),
                    Map.entry(Instant.class, DataTypes.TIMESTAMP_LTZ(3)));
    private static final List<Supplier<Collection<@Nullable Object>>> COLLECTIONS =
            List.of(ArrayList::new, HashSet::new, LinkedHashSet::new, TreeSet::new);
    private static final List<Supplier<Map<@Nullable Object, @Nullable Object>>> MAPS =
            List.of(HashMap::new, LinkedHashMap::new, TreeMap::new);
    private static final int MOST_ELEMENTS = 4;
    private static final int SIMPLE_OBJECTS = 12;

    private final InternalFormat format;
    private final Domains domains;
    private final List<Class<?>> casts;
    private final List<Domain> objects;

    private RawDomain(LogicalType type, Type declared, Domains domains, List<Class<?>> casts) {
        this.format = InternalFormat.of(type);
        this.domains = domains;
        this.casts = casts;
        this.objects =
                objectsOf(declared, true).stream().filter(this::isSerializable).collect(toList());
    }

    /** Empty if only users can make such objects. */
    static Optional<Domain> of(
            LogicalType type, Type declared, Domains domains, List<Class<?>> casts) {
        RawDomain domain = new RawDomain(type, declared, domains, casts);
        return domain.objects.isEmpty() ? Optional.empty() : Optional.of(domain);
    }

    @Override
    public @Nullable Object draw(Draw draw) {
        return plain(draw.pick(objects).draw(draw));
    }

    /** A few small objects, which are always the same. */
    @Override
    public List<?> simpler(Object value) {
        Draw draw = new Draw(new Random(0), false, false);
        return Stream.generate(() -> draw(draw))
                .limit(SIMPLE_OBJECTS)
                .filter(other -> sizeOf(other) < sizeOf(value))
                .sorted(Comparator.comparingInt(RawDomain::sizeOf))
                .collect(toList());
    }

    private static int sizeOf(@Nullable Object plain) {
        return ((Opaque) requireNonNull(plain)).serialized().toArray().length;
    }

    private @Nullable Object plain(@Nullable Object object) {
        return format.read(RawValueData.fromObject(requireNonNull(object)));
    }

    /** An older Kryo cannot write every class of a newer JDK. */
    private boolean isSerializable(Domain candidate) {
        Draw draw = new Draw(new Random(0), false, false);
        try {
            IntStream.range(0, MOST_ELEMENTS).forEach(time -> plain(candidate.draw(draw)));
            return true;
        } catch (RuntimeException | LinkageError e) {
            return false;
        }
    }

    /** A domain of Java objects for each class that the type may stand for. */
    private List<Domain> objectsOf(Type type, boolean outermost) {
        Class<?> raw =
                type instanceof Class || type instanceof ParameterizedType
                        ? TypeUtils.getRawType(type, null)
                        : Object.class;
        if (raw == Object.class) {
            return guessed(outermost);
        }
        List<Domain> elements = elementsOf(raw);
        if (!elements.isEmpty()) {
            return elements.subList(0, 1);
        }
        Type[] parts =
                type instanceof ParameterizedType
                        ? ((ParameterizedType) type).getActualTypeArguments()
                        : new Type[] {Object.class, Object.class};
        List<Domain> found = new ArrayList<>();
        COLLECTIONS.stream()
                .filter(empty -> raw.isInstance(empty.get()))
                .limit(1)
                .forEach(
                        empty ->
                                objectsOf(parts[0], false)
                                        .forEach(element -> found.add(filled(empty, element))));
        MAPS.stream()
                .filter(empty -> raw.isInstance(empty.get()))
                .limit(1)
                .forEach(
                        empty -> {
                            for (Domain key :
                                    parts[0] == Object.class
                                            ? elementsOf(String.class)
                                            : objectsOf(parts[0], false)) {
                                objectsOf(parts[1], false)
                                        .forEach(value -> found.add(filled(empty, key, value)));
                            }
                        });
        return found;
    }

    private List<Domain> guessed(boolean outermost) {
        Predicate<Class<?>> isContainer =
                type -> Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        boolean containers = outermost && casts.stream().anyMatch(isContainer);
        List<Domain> found =
                casts.stream()
                        .filter(
                                type ->
                                        type != Object.class
                                                && isContainer.test(type) == containers)
                        .flatMap(
                                type ->
                                        (containers ? objectsOf(type, false) : elementsOf(type))
                                                .stream().limit(containers ? ELEMENTS.size() : 1))
                        .collect(toList());
        return found.isEmpty() ? elementsOf(String.class) : found;
    }

    private List<Domain> elementsOf(Class<?> type) {
        return ELEMENTS.stream()
                .filter(element -> type.isAssignableFrom(element.getKey()))
                .map(element -> domains.present(element.getValue().getLogicalType()))
                .collect(toList());
    }

    private static Domain filled(Supplier<Collection<@Nullable Object>> empty, Domain element) {
        return draw -> {
            Collection<@Nullable Object> collection = empty.get();
            for (int left = draw.between(0, MOST_ELEMENTS); left > 0; left--) {
                collection.add(element.draw(draw));
            }
            return collection;
        };
    }

    private static Domain filled(
            Supplier<Map<@Nullable Object, @Nullable Object>> empty, Domain key, Domain value) {
        return draw -> {
            Map<@Nullable Object, @Nullable Object> map = empty.get();
            for (int left = draw.between(0, MOST_ELEMENTS); left > 0; left--) {
                map.put(key.draw(draw), value.draw(draw));
            }
            return map;
        };
    }
}
