package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Builds the domain of a SQL type. */
final class Domains {
    private final CodeConstants constants;
    private final boolean nestedNulls;
    private final Function<Class<?>, Type> declaredTypes;
    private final Map<LogicalType, Domain> known = new HashMap<>();
    private final Map<LogicalType, Optional<Domain>> raw = new HashMap<>();

    /**
     * @param declaredTypes adds its type arguments to the class of a RAW type
     */
    Domains(CodeConstants constants, boolean nestedNulls, Function<Class<?>, Type> declaredTypes) {
        this.constants = constants;
        this.nestedNulls = nestedNulls;
        this.declaredTypes = declaredTypes;
    }

    /** False if the type has a part that only users can make. */
    boolean isGenerated(LogicalType type) {
        return !LogicalTypeChecks.hasNested(
                type, part -> part.is(LogicalTypeRoot.RAW) && raw(part).isEmpty());
    }

    /** Values that are never NULL themselves. */
    Domain present(LogicalType type) {
        Domain domain = known.get(type);
        if (domain == null) {
            domain = build(type);
            known.put(type, domain);
        }
        return domain;
    }

    private Optional<Domain> raw(LogicalType type) {
        return raw.computeIfAbsent(
                type,
                unused ->
                        RawDomain.of(
                                type,
                                declaredTypes.apply(type.getDefaultConversion()),
                                this,
                                constants.casts()));
    }

    private Domain build(LogicalType type) {
        List<LogicalType> parts = type.getChildren();
        switch (type.getTypeRoot()) {
            case BOOLEAN:
                return draw -> draw.random.nextBoolean();
            case CHAR:
            case VARCHAR:
            case BINARY:
            case VARBINARY:
                return new TextDomain(type, constants.texts());
            case ARRAY:
                return new NestedDomains.OfArray(part(parts.get(0)));
            case MAP:
                return new NestedDomains.OfMap(present(parts.get(0)), part(parts.get(1)));
            case MULTISET:
                return new NestedDomains.OfMap(present(parts.get(0)), draw -> draw.between(1, 3));
            case ROW:
            case STRUCTURED_TYPE:
                return new NestedDomains.OfRow(parts.stream().map(this::part).collect(toList()));
            case RAW:
                return raw(type).orElseThrow();
            case VARIANT:
            case BITMAP:
                return new Flink2Domain(type);
            default:
                return type.is(LogicalTypeFamily.NUMERIC)
                        ? new NumberDomain(type, constants.numbers())
                        : new TimeDomain(type);
        }
    }

    private Domain part(LogicalType type) {
        Domain present = present(type);
        return new Domain() {
            @Override
            public @Nullable Object draw(Draw draw) {
                return nestedNulls && type.isNullable() && draw.nulls && draw.oneIn(8)
                        ? null
                        : present.draw(draw);
            }

            @Override
            public List<?> simpler(Object value) {
                return present.simpler(value);
            }
        };
    }
}
