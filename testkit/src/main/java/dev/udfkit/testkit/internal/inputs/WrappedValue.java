package dev.udfkit.testkit.internal.inputs;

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
    private static final Set<Integer> MIXES = Set.of(Opcodes.IXOR, Opcodes.LXOR);
    private static final Set<Integer> PICKS_BITS =
            Set.of(Opcodes.IAND, Opcodes.LAND, Opcodes.IUSHR, Opcodes.LUSHR);
    private static final Pattern HASH_CODE =
            Pattern.compile("[^(]*\\.hashCode\\(|java/util/Objects\\.hash\\(");
    private static final Pattern ABSOLUTE = Pattern.compile("java/lang/Math\\.abs\\(");
    private static final Pattern MODULO = Pattern.compile("java/lang/Math\\.floorMod\\(");

    private final DataFlow flow;
    private final Site site;

    WrappedValue(DataFlow flow, Site site) {
        this.flow = flow;
        this.site = site;
    }

    /**
     * A hash means to wrap. Its value is mixed with others, or cut into bits. Or it is multiplied
     * by an odd constant, and then again or into a remainder.
     */
    boolean isAHash() {
        Set<Site> before = new LinkedHashSet<>();
        addWithOrigins(site, before);
        return site.method.node.name.equals("hashCode")
                || before.stream()
                        .anyMatch(
                                origin ->
                                        MIXES.contains(origin.opcode()) || origin.calls(HASH_CODE))
                || usesOf(site)
                        .anyMatch(
                                use ->
                                        MIXES.contains(use.opcode())
                                                || PICKS_BITS.contains(use.opcode()))
                || Stream.concat(before.stream(), usesOf(site)).anyMatch(this::stirs);
    }

    /** Where an {@code int} product becomes a wider number that is more than compared. */
    Set<Site> widenings() {
        return flow.spread(site, use -> NARROW.contains(use.site.opcode())).uses.stream()
                .map(use -> use.site)
                .filter(
                        use ->
                                site.opcode() == Opcodes.IMUL
                                        && (use.opcode() == Opcodes.I2L
                                                || use.opcode() == Opcodes.I2D))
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

    private boolean stirs(Site product) {
        Optional<Long> factor = oddFactor(product);
        return factor.isPresent()
                && usesOf(product)
                        .anyMatch(
                                use ->
                                        oddFactor(use).equals(factor)
                                                || use.opcode() == Opcodes.IREM
                                                || use.opcode() == Opcodes.LREM
                                                || use.calls(MODULO));
    }

    private Optional<Long> oddFactor(Site product) {
        return flow.operands(product).stream()
                .filter(
                        operand ->
                                product.opcode() == Opcodes.IMUL
                                        || product.opcode() == Opcodes.LMUL)
                .filter(flow::isFixed)
                .flatMap(operand -> flow.origins(operand).stream())
                .flatMap(origin -> Stream.ofNullable(origin.constant()))
                .map(constant -> ((Number) constant).longValue())
                .filter(constant -> constant % 2 != 0)
                .findFirst();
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
