package dev.udfkit.testkit.internal.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.code.DataFlow;
import dev.udfkit.testkit.internal.code.Site;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** What the code does with the result of arithmetic that has wrapped around. */
final class WrappedValue {
    private static final Set<Integer> NARROW =
            Set.of(Opcodes.IADD, Opcodes.ISUB, Opcodes.IMUL, Opcodes.IDIV, Opcodes.INEG);
    private static final Set<Integer> WIDENS = Set.of(Opcodes.I2L, Opcodes.I2F, Opcodes.I2D);
    private static final Set<Integer> MIXES = Set.of(Opcodes.IXOR, Opcodes.LXOR);
    private static final Set<Integer> PICKS_BITS =
            Set.of(Opcodes.IAND, Opcodes.LAND, Opcodes.IUSHR, Opcodes.LUSHR);
    private static final Pattern HASH_CODE =
            Pattern.compile("[^(]*\\.hashCode\\(|java/util/Objects\\.hash\\(");
    private static final Pattern TAKES_BITS =
            Pattern.compile("java/util/\\w*Random\\.(<init>|setSeed)|java/lang/\\w+\\.toUnsigned");

    /** No unit and no rate is an odd number of this size. */
    private static final long LEAST_SCRAMBLER = 100_000;

    private static final Pattern ABSOLUTE = Pattern.compile("java/lang/Math\\.abs\\(");
    private static final Pattern MODULO = Pattern.compile("java/lang/Math\\.floorMod\\(");

    private final DataFlow flow;
    private final Site site;

    WrappedValue(DataFlow flow, Site site) {
        this.flow = flow;
        this.site = site;
    }

    /**
     * A hash means to wrap. Its value is mixed with others, cut into bits or used as a seed. Or it
     * is multiplied by an odd constant: a large one, or twice, or into a remainder.
     */
    boolean isAHash() {
        Set<Site> before = new LinkedHashSet<>();
        addWithOrigins(site, before);
        return site.method.node.name.equals("hashCode")
                || before.stream()
                        .anyMatch(
                                origin ->
                                        MIXES.contains(origin.opcode()) || origin.calls(HASH_CODE))
                || usesOf(site).anyMatch(use -> MIXES.contains(use.opcode()) || picksBits(use))
                || (feedsItself()
                        && before.stream().anyMatch(origin -> origin.opcode() == Opcodes.ISHL))
                || Stream.concat(before.stream(), usesOf(site)).anyMatch(this::stirs);
    }

    /**
     * Where an {@code int} product becomes a wider number that is more than compared. A loop that
     * multiplies and adds may be a hash, or may decode bytes, so it proves nothing.
     */
    Set<Site> widenings() {
        if (feedsItself()
                && usesOf(site)
                        .anyMatch(
                                use ->
                                        use.opcode() == Opcodes.IADD
                                                && usesOf(use).anyMatch(site::equals))) {
            return Set.of();
        }
        return flow.spread(site, use -> NARROW.contains(use.site.opcode())).uses.stream()
                .map(use -> use.site)
                .filter(use -> site.opcode() == Opcodes.IMUL && WIDENS.contains(use.opcode()))
                .filter(this::isHandedOn)
                .collect(toSet());
    }

    private boolean isHandedOn(Site widening) {
        DataFlow.Spread wide = flow.spread(widening, use -> computes(use.site));
        return wide.leaves()
                || wide.uses.stream()
                        .anyMatch(
                                use ->
                                        use.site.touchesObjects()
                                                || use.site.opcode() == Opcodes.INVOKEDYNAMIC);
    }

    private boolean feedsItself() {
        return usesOf(site).anyMatch(site::equals);
    }

    /** A negative mask keeps the high bits, and so only rounds. */
    private boolean picksBits(Site use) {
        return use.calls(TAKES_BITS)
                || (PICKS_BITS.contains(use.opcode())
                        && constantsOf(use).allMatch(mask -> mask >= 0));
    }

    private boolean stirs(Site product) {
        Optional<Long> factor = oddFactor(product);
        // Who widens a product before the remainder has wanted the true number.
        int remainder = product.opcode() == Opcodes.IMUL ? Opcodes.IREM : Opcodes.LREM;
        return factor.isPresent()
                && (Math.abs(factor.get()) >= LEAST_SCRAMBLER
                        || usesOf(product)
                                .anyMatch(
                                        use ->
                                                oddFactor(use).equals(factor)
                                                        || use.opcode() == remainder
                                                        || use.calls(MODULO)));
    }

    private Optional<Long> oddFactor(Site product) {
        return constantsOf(product)
                .filter(
                        constant ->
                                constant % 2 != 0
                                        && (product.opcode() == Opcodes.IMUL
                                                || product.opcode() == Opcodes.LMUL))
                .findFirst();
    }

    private Stream<Long> constantsOf(Site operation) {
        return flow.operands(operation).stream()
                .filter(flow::isFixed)
                .flatMap(operand -> flow.origins(operand).stream())
                .map(Site::constant)
                .filter(Number.class::isInstance)
                .map(constant -> ((Number) requireNonNull(constant)).longValue());
    }

    /** The {@code hashCode} of an accumulator reads all its fields, whatever they mean. */
    private Stream<Site> usesOf(Site value) {
        return flow
                .spread(
                        value,
                        use -> computes(use.site) && !use.site.method.node.name.equals("hashCode"))
                .uses
                .stream()
                .map(use -> use.site)
                .filter(use -> !use.method.node.name.equals("hashCode"));
    }

    private void addWithOrigins(Site value, Set<Site> found) {
        if (found.add(value) && computes(value)) {
            flow.operands(value).stream()
                    .flatMap(operand -> flow.origins(operand).stream())
                    .forEach(origin -> addWithOrigins(origin, found));
        }
    }

    private static boolean computes(Site site) {
        int opcode = site.opcode();
        return (opcode >= Opcodes.IADD && opcode <= Opcodes.DDIV)
                || (opcode >= Opcodes.INEG && opcode <= Opcodes.LSHL)
                || (opcode >= Opcodes.I2L && opcode <= Opcodes.D2F)
                || site.calls(ABSOLUTE);
    }
}
