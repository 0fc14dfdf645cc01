package dev.udfkit.testkit.internal.code.probe;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.CallGraph;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.Site;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** The code that Flink's calls can lead to, and the part of it that has run. */
public final class ReachedCode {
    private static final Set<String> ANSWERING = Set.of("eval", "getValue", "getResult", "lookup");
    private static final Set<String> LIFE_CYCLE = Set.of("open", "finish", "close");
    private static final Pattern EMITS = Pattern.compile("(collect|complete|emit).*|accept");

    private final ProbedLoader loader;
    private final FunctionCode code;
    private final CallGraph graph;
    private final List<MethodCode> entries;
    private final List<ProbedMethod> methods;

    ReachedCode(ProbedLoader loader, FunctionCode code) {
        this.loader = loader;
        this.code = code;
        this.graph = code.graph();
        this.entries =
                graph.methodsOf(code.name())
                        .filter(method -> method.is(Opcodes.ACC_PUBLIC) && isOwn(method))
                        .filter(
                                method ->
                                        FunctionCode.ROW_METHODS.contains(method.node.name)
                                                || LIFE_CYCLE.contains(method.node.name))
                        .collect(toList());
        // What has run stands for the calls that no instruction names, as of the sdk to its hooks.
        Stream<MethodCode> run =
                loader.probedSoFar().stream()
                        .filter(method -> method.hasRun() && !constructsTheFunction(method.code))
                        .flatMap(
                                method ->
                                        graph
                                                .resolve(method.code.owner.name, method.code.key())
                                                .stream());
        this.methods =
                CallGraph.walk(Stream.concat(entries.stream(), run), this::callees)
                        .keySet()
                        .stream()
                        .flatMap(method -> loader.probed(method).stream())
                        .collect(toList());
    }

    public Coverage coverage() {
        Coverage coverage = new Coverage(tooLarge().isEmpty());
        for (ProbedMethod method : methods) {
            int last = method.isCounted() ? method.lastLineOfItsFile() : 0;
            for (Probe probe : method.probes) {
                int line = probe.site.line();
                if (probe.kind == Probe.Kind.LINE && line > 0 && line <= last) {
                    coverage.add(method.file(), line, probe.everPassed);
                }
            }
        }
        return coverage;
    }

    /** The methods in which the search has seen nothing, since they are too large for probes. */
    public List<String> tooLarge() {
        return methods.stream()
                .filter(method -> method.isTooLarge)
                .map(method -> method.code.toString())
                .distinct()
                .collect(toList());
    }

    /** Where the function's answers come from. */
    public ReturnedValues answers() {
        Stream<MethodCode> answering =
                entries.stream()
                        .filter(
                                method ->
                                        ANSWERING.contains(method.node.name)
                                                && !method.node.desc.endsWith(")V"));
        ReturnedValues answers = new ReturnedValues();
        answering
                .flatMap(this::asWritten)
                .distinct()
                .forEach(
                        plain ->
                                loader.probed(plain)
                                        .filter(ProbedMethod::isCounted)
                                        .ifPresent(probed -> answers.add(probed, plain)));
        return answers;
    }

    /** Whether its code has no call that hands Flink a row, as in a function that only logs. */
    public boolean emitsNothingByDesign() {
        return graph.withSupertypes(code.name()).stream().allMatch(type -> code.isOwn(type.name))
                && methods.stream()
                        .flatMap(method -> method.code.sites.stream())
                        .noneMatch(
                                site -> site.isCall() && EMITS.matcher(site.call().name).matches());
    }

    /** In place of a generated method, the user's that it stands for. */
    private Stream<MethodCode> asWritten(MethodCode entry) {
        return code.generatedFrom()
                .map(
                        source ->
                                graph.methodsOf(source.getKey())
                                        .filter(
                                                method ->
                                                        method.node.name.equals(source.getValue())))
                .orElseGet(() -> Stream.of(entry));
    }

    private Stream<MethodCode> callees(Site site) {
        if (site.isCall() && !code.isOwn(site.call().owner)) {
            return Stream.empty();
        }
        return graph.dispatched(site, code.name())
                .map(Stream::of)
                .orElseGet(() -> graph.named(site))
                .filter(this::isOwn);
    }

    private boolean isOwn(MethodCode method) {
        return code.isOwn(method.owner.name);
    }

    private boolean constructsTheFunction(MethodCode method) {
        return method.node.name.equals("<init>")
                && graph.withSupertypes(code.name()).stream()
                        .anyMatch(type -> type.name.equals(method.owner.name));
    }
}
