package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Place;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.search.Origins;
import dev.udfkit.testkit.internal.laws.BoundedState;
import dev.udfkit.testkit.internal.laws.IncrementalEmit;
import dev.udfkit.testkit.internal.laws.Merge;
import dev.udfkit.testkit.internal.laws.MergeLeavesOtherSide;
import dev.udfkit.testkit.internal.laws.OpenAndClose;
import dev.udfkit.testkit.internal.laws.PureGetValue;
import dev.udfkit.testkit.internal.laws.Retraction;
import dev.udfkit.testkit.internal.laws.RetractionBeforeMerge;
import dev.udfkit.testkit.internal.laws.StableResult;
import dev.udfkit.testkit.internal.laws.StartValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Gives each finding its line in the function's own code. */
public final class Locator {
    private static final List<String> TAKE_A_ROW =
            List.of("eval", "accumulate", "add", "lookup", "asyncLookup");
    private static final List<String> GIVE_A_RESULT = List.of("getValue", "emitValue", "getResult");
    private static final List<String> RETRACT = List.of("retract", "remove");
    private static final List<String> MERGE = List.of("merge");

    /** Where to look first for a wrong result. For the other laws, that is where a row comes in. */
    private static final Map<Class<?>, List<String>> METHODS =
            Map.of(
                    Retraction.class, RETRACT,
                    RetractionBeforeMerge.class, RETRACT,
                    BoundedState.class, RETRACT,
                    Merge.class, MERGE,
                    MergeLeavesOtherSide.class, MERGE,
                    PureGetValue.class, GIVE_A_RESULT,
                    StableResult.class, GIVE_A_RESULT,
                    StartValues.class, List.of("createAccumulator"),
                    IncrementalEmit.class, List.of("emitUpdateWithRetract"),
                    OpenAndClose.class, List.of("close", "open"));

    private final FunctionCode code;
    private final Origins origins;

    public Locator(Class<?> function) {
        this.code = FunctionCode.of(function);
        this.origins = new Origins(code);
    }

    @CanIgnoreReturnValue
    public Result locate(Result result) {
        for (Finding finding : result.eachFinding()) {
            Optional<Throwable> root =
                    Optional.ofNullable(finding.thrown()).map(ExceptionUtils::getRootCause);
            Optional<StackTraceElement> frame = root.flatMap(this::ownFrame);
            List<String> methods = new ArrayList<>();
            finding.failure().ifPresent(failure -> methods.add(failure.method()));
            METHODS.forEach((law, names) -> methods.addAll(finding.isOf(law) ? names : List.of()));
            frame.flatMap(
                            own ->
                                    code.graph()
                                            .type(own.getClassName().replace('.', '/'))
                                            .map(
                                                    type ->
                                                            new Place(
                                                                    fileOf(type),
                                                                    Math.max(
                                                                            0,
                                                                            own.getLineNumber()))))
                    .or(() -> finding.site().map(Locator::placeOf))
                    .or(() -> firstLineOf(methods))
                    .or(() -> root.flatMap(thrown -> firstLineOf(TAKE_A_ROW)))
                    .ifPresent(
                            place ->
                                    finding.locate(
                                            place,
                                            finding.failure().map(this::symptom).orElse("")));
        }
        firstLineOf(TAKE_A_ROW)
                .or(() -> written().findFirst().map(method -> placeOf(method.sites.get(0))))
                .ifPresent(
                        home ->
                                result.standsAt(
                                        home,
                                        code.sites()
                                                .map(site -> site.method.owner)
                                                .distinct()
                                                .map(Locator::fileOf)
                                                .collect(toList())));
        return result;
    }

    /** It names no line and no value. */
    private String symptom(FunctionFailure failure) {
        if (failure.problem() != FunctionFailure.Problem.THREW) {
            return failure.problem().name().toLowerCase(Locale.ROOT) + " in " + failure.method();
        }
        Throwable root = ExceptionUtils.getRootCause(failure.thrown());
        if (root instanceof VirtualMachineError) {
            return root.getClass().getSimpleName();
        }
        // The compiler numbers lambdas, and the variables that have no name.
        return root.getClass().getSimpleName()
                + " in "
                + ownFrame(root)
                        .map(frame -> frame.getMethodName().replaceAll("\\$\\d+", ""))
                        .orElse(failure.method())
                + origins.sites(root).stream()
                        .filter(Site::isCall)
                        .findFirst()
                        .map(site -> " from " + site.callee())
                        .orElse("")
                + (root instanceof NullPointerException ? reason(root) : "");
    }

    /** The JVM's own words for which value was null. */
    private static String reason(Throwable nullPointer) {
        String reason =
                StringUtils.substringAfter(String.valueOf(nullPointer.getMessage()), " because ");
        return reason.isEmpty()
                ? ""
                : ", as " + reason.replaceAll("<local\\d+>", "<local>").replace("\"", "");
    }

    /** A stack overflow ends in any frame of its cycle, so its first line is taken. */
    private Optional<StackTraceElement> ownFrame(Throwable thrown) {
        Stream<StackTraceElement> own =
                Arrays.stream(thrown.getStackTrace())
                        .filter(frame -> code.isOwn(frame.getClassName()));
        return thrown instanceof StackOverflowError
                ? own.min(Comparator.comparing(StackTraceElement::getLineNumber))
                : own.findFirst();
    }

    private Optional<Place> firstLineOf(List<String> names) {
        Optional<String> generated = code.generatedFrom().map(Map.Entry::getValue);
        return names.stream()
                .flatMap(
                        name ->
                                written()
                                        .filter(
                                                method ->
                                                        method.node.name.equals(
                                                                generated.orElse(name))))
                .findFirst()
                .map(method -> placeOf(method.sites.get(0)));
    }

    /** The methods that the user has written for the function, its constructors last. */
    private Stream<MethodCode> written() {
        return code.graph()
                .methodsOf(code.generatedFrom().map(Map.Entry::getKey).orElse(code.name()))
                .filter(
                        method ->
                                code.isOwn(method.owner.name)
                                        && !method.is(Opcodes.ACC_SYNTHETIC)
                                        && !method.sites.isEmpty())
                .sorted(Comparator.comparing(method -> method.node.name.startsWith("<")));
    }

    private static Place placeOf(Site site) {
        return new Place(fileOf(site.method.owner), site.line());
    }

    private static String fileOf(ClassNode type) {
        return type.sourceFile == null
                ? StringUtils.substringBefore(type.name, "$") + ".java"
                : type.name.substring(0, type.name.lastIndexOf('/') + 1) + type.sourceFile;
    }
}
