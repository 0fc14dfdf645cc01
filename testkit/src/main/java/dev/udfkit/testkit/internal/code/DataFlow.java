package dev.udfkit.testkit.internal.code;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * Where the values in a function's own code come from, and where they go. Variables, casts, boxing,
 * fields and calls to its own methods only pass a value on. Any other instruction uses it.
 */
public final class DataFlow {
    private static final Pattern BOXES =
            Pattern.compile(
                    "java/lang/\\w+\\.(valueOf\\([BSIJFD]\\)Ljava/lang/(?!String)|(int|long)Value\\()");

    private static final Pattern IMMUTABLE =
            Pattern.compile(
                    "[ZBSCIJFD]|Ljava/(lang/(String|Integer|Long|Double|Boolean|Class)|(math|time)/.*"
                            + "|util/(Locale|regex/Pattern)|nio/charset/Charset);");

    /** Stands for Flink and for libraries, which hand values in and take them away. */
    private static final Object OUTSIDE = "outside";

    /** A node is a {@link Site}, a {@link Use}, or the name of a parameter, a result or a field. */
    private final Map<Object, Set<Object>> forward = new HashMap<>();

    private final Map<Object, Set<Object>> backward = new HashMap<>();
    private final Map<Site, List<Use>> operands = new HashMap<>();
    private final Set<Site> passing = new HashSet<>();
    private final Set<MethodCode> called = new HashSet<>();
    private final FunctionCode code;
    private final Map<String, List<MethodCode>> byKey;

    DataFlow(FunctionCode code) {
        this.code = code;
        List<MethodCode> methods =
                code.sites().map(site -> site.method).distinct().collect(toList());
        this.byKey = methods.stream().collect(groupingBy(MethodCode::key));
        methods.forEach(this::read);
        for (MethodCode method : methods) {
            if (!called.contains(method) || FunctionCode.ROW_METHODS.contains(method.node.name)) {
                for (int i = 0; i <= Type.getArgumentCount(method.node.desc); i++) {
                    link(OUTSIDE, parameter(method, i));
                }
                link(result(method), OUTSIDE);
            }
        }
    }

    /** One operand of one instruction. A receiver comes first. */
    public static final class Use {
        public final Site site;

        private Use(Site site) {
            this.site = site;
        }
    }

    /** All that a value has gone into. */
    public static final class Spread {
        public final Set<Use> uses = new LinkedHashSet<>();
        private boolean leaves;

        private Spread() {}

        /** Whether Flink or a library gets it as a result, or in a field of one. */
        public boolean leaves() {
            return leaves;
        }
    }

    public List<Use> operands(Site site) {
        return operands.getOrDefault(site, List.of());
    }

    /** The instructions that may have made the operand. */
    public List<Site> origins(Use operand) {
        return sources(operand).stream()
                .filter(Site.class::isInstance)
                .map(Site.class::cast)
                .collect(toList());
    }

    /** Whether the operand is certain to be made of constants alone, and so of no argument. */
    public boolean isFixed(Use operand) {
        return isFixed(operand, new HashSet<>());
    }

    /** Follows the value that the site makes, and goes on with what the chosen uses make of it. */
    public Spread spread(Site start, Predicate<Use> passesOn) {
        return spread(products(start), passesOn);
    }

    /** Follows a parameter. A receiver is the first. */
    public Spread spread(MethodCode method, int position) {
        return spread(List.of(parameter(method, position)), use -> false);
    }

    private Spread spread(List<?> starts, Predicate<Use> passesOn) {
        Spread spread = new Spread();
        Set<Object> seen = new HashSet<>();
        Deque<Object> pending = new ArrayDeque<>(starts);
        while (!pending.isEmpty()) {
            Object node = pending.remove();
            if (node.equals(OUTSIDE)) {
                spread.leaves = true;
            } else if (seen.add(node)) {
                pending.addAll(forward.getOrDefault(node, Set.of()));
                if (node instanceof Use
                        && spread.uses.add((Use) node)
                        && passesOn.test((Use) node)) {
                    pending.addAll(products(((Use) node).site));
                }
            }
        }
        return spread;
    }

    /** The site, and the object that it fills instead of making one. */
    private List<Site> products(Site site) {
        List<Site> products = new ArrayList<>(List.of(site));
        if (site.isConstructorCall()
                || site.writesArray()
                || (site.isCall() && site.call().name.equals("append"))) {
            operands(site).stream().limit(1).map(this::origins).forEach(products::addAll);
        }
        return products;
    }

    private boolean isFixed(Use operand, Set<Use> assumed) {
        if (!assumed.add(operand)) {
            return true;
        }
        Set<Object> sources = sources(operand);
        return !sources.isEmpty()
                && sources.stream()
                        .allMatch(
                                source ->
                                        source instanceof Site
                                                && makesAnImmutable((Site) source)
                                                && operands((Site) source).stream()
                                                        .allMatch(part -> isFixed(part, assumed)));
    }

    /** Anything else may have been filled with an argument since it was made. */
    private static boolean makesAnImmutable(Site site) {
        if (site.instruction instanceof FieldInsnNode) {
            return IMMUTABLE.matcher(((FieldInsnNode) site.instruction).desc).matches();
        } else if (site.isCall() || site.opcode() == Opcodes.INVOKEDYNAMIC) {
            String method =
                    site.isCall()
                            ? site.call().desc
                            : ((InvokeDynamicInsnNode) site.instruction).desc;
            return IMMUTABLE.matcher(Type.getReturnType(method).getDescriptor()).matches();
        }
        return site.opcode() <= Opcodes.LDC
                || (site.opcode() >= Opcodes.IADD && site.opcode() <= Opcodes.I2S);
    }

    private Set<Object> sources(Use operand) {
        Set<Object> sources = new LinkedHashSet<>();
        Set<Object> seen = new HashSet<>();
        Deque<Object> pending = new ArrayDeque<>(List.of(operand));
        while (!pending.isEmpty()) {
            Object node = pending.remove();
            if (node.equals(OUTSIDE) || (node instanceof Site && !passing.contains(node))) {
                sources.add(node);
            } else if (seen.add(node)) {
                pending.addAll(backward.getOrDefault(node, Set.of()));
            }
        }
        return sources;
    }

    private void read(MethodCode method) {
        Operands values = Operands.of(method);
        for (Site site : method.sites) {
            List<List<Object>> given = values.of(site, position -> parameter(method, position));
            List<MethodCode> callees = callees(site);
            called.addAll(callees);
            for (int i = 0; i < given.size(); i++) {
                for (Object target : targets(site, i, callees)) {
                    given.get(i).forEach(source -> link(source, target));
                }
            }
            callees.forEach(callee -> passes(result(callee), site));
            if (site.opcode() == Opcodes.GETFIELD || site.opcode() == Opcodes.GETSTATIC) {
                field(site).ifPresent(field -> passes(field, site));
            }
        }
    }

    /** Where an instruction puts one of its operands. */
    private List<Object> targets(Site site, int position, List<MethodCode> callees) {
        int opcode = site.opcode();
        if (!callees.isEmpty()) {
            return callees.stream().map(callee -> parameter(callee, position)).collect(toList());
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
            return List.of(result(site.method));
        } else if (opcode == Opcodes.PUTSTATIC || (opcode == Opcodes.PUTFIELD && position == 1)) {
            return List.of(field(site).orElse(OUTSIDE));
        } else if (site.calls(BOXES)) {
            passing.add(site);
            return List.of(site);
        }
        Use use = new Use(site);
        operands.computeIfAbsent(site, unused -> new ArrayList<>()).add(use);
        if (opcode == Opcodes.CHECKCAST) {
            passes(use, site);
        }
        return List.of(use);
    }

    /** Flink reads and writes the fields of arguments, accumulators and results. */
    private Optional<Object> field(Site site) {
        return code.ownField(site)
                .map(
                        field -> {
                            boolean isOfTheFunction =
                                    code.load(code.name())
                                            .filter(field.getDeclaringClass()::isAssignableFrom)
                                            .isPresent();
                            if (!site.isStaticField() && !isOfTheFunction) {
                                link(OUTSIDE, field);
                                link(field, OUTSIDE);
                            }
                            return field;
                        });
    }

    private List<MethodCode> callees(Site site) {
        if (!site.isCall() || !code.isOwn(site.call().owner)) {
            return List.of();
        }
        List<MethodCode> alike = byKey.getOrDefault(site.call().name + site.call().desc, List.of());
        return site.opcode() == Opcodes.INVOKESTATIC || site.opcode() == Opcodes.INVOKESPECIAL
                ? code.graph().named(site).filter(alike::contains).collect(toList())
                : alike;
    }

    private void passes(Object source, Site site) {
        passing.add(site);
        link(source, site);
    }

    private void link(Object from, Object to) {
        forward.computeIfAbsent(from, unused -> new LinkedHashSet<>()).add(to);
        backward.computeIfAbsent(to, unused -> new LinkedHashSet<>()).add(from);
    }

    private static Object parameter(MethodCode method, int position) {
        return result(method) + " " + position;
    }

    private static Object result(MethodCode method) {
        return method.owner.name + "." + method.key();
    }
}
