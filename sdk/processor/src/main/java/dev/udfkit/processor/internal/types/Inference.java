package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * The calls that Flink's reflective type inference derives for a function, and the reasons why it
 * would fail. Hints combine with declarations as in Flink's {@code BaseMappingExtractor}.
 */
public final class Inference {
    private final FunctionClass function;
    private final boolean reflective;
    private final List<Call> calls = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<Template> classTemplates = new ArrayList<>();
    private final KnownTypes known;
    private final HintReader reader;

    private Inference(FunctionClass function, KnownTypes known) {
        this.function = function;
        this.reflective = isReflective(function);
        this.known = known;
        this.reader = new HintReader(function, known, problems);
    }

    public static Inference of(FunctionClass function, KnownTypes known) {
        Inference inference = new Inference(function, known);
        if (inference.reflective) {
            inference.infer();
        }
        return inference;
    }

    public FunctionClass function() {
        return function;
    }

    /** Whether the types come from the declarations. If not, nothing is known about them. */
    public boolean isReflective() {
        return reflective;
    }

    /** The calls that Flink accepts. A method with a fault in its shape or hints has none. */
    public List<Call> calls() {
        return calls;
    }

    /** Whether a hint names any type. If none does, every type follows its Java declaration. */
    public boolean hasDeclaredTypes() {
        return reader.sawDeclaredType();
    }

    /** How Flink takes a class apart. */
    public Structure structureOf(TypeElement type) {
        return known.structureOf(type);
    }

    public List<Problem> problems() {
        return problems;
    }

    public static boolean hasError(List<Problem> problems) {
        for (Problem problem : problems) {
            if (problem.isError()) {
                return true;
            }
        }
        return false;
    }

    private static boolean isReflective(FunctionClass function) {
        boolean legacy =
                (function.declares("getResultType")
                                || function.declares("getAccumulatorType")
                                || function.declares("getParameterTypes"))
                        && !function.mirrors().flink().isTwoOrLater();
        return !legacy
                && !function.infersOwnTypes()
                && !function.belongsToConnector()
                && !looksLikeLookup(function);
    }

    /** A connector's lookup function of rows may leave its types to the table's schema. */
    private static boolean looksLikeLookup(FunctionClass function) {
        FlinkBase kind = function.kind();
        if ((kind != FlinkBase.TABLE && kind != FlinkBase.ASYNC_TABLE)
                || !List.of(Names.ROW, Names.ROW_DATA)
                        .contains(function.classOf(function.outputType()))) {
            return false;
        }
        if (kind == FlinkBase.ASYNC_TABLE
                && !function.mirrors().flink().callsAsyncTablesFromSql()) {
            return true;
        }
        for (TypeElement type : function.classes()) {
            if (Annotation.anyHint(type) != null) {
                return false;
            }
        }
        for (ReflectedMethod method : function.mainMethods()) {
            boolean takesKeys = method.arity() > kind.firstArgument();
            for (int i = kind.firstArgument(); i < method.arity(); i++) {
                takesKeys &=
                        List.of("Object", "Object[]")
                                .contains(Mirrors.describe(method.parameterType(i)));
            }
            if (!takesKeys || Annotation.anyHint(method.element()) != null) {
                return false;
            }
        }
        return true;
    }

    private void infer() {
        for (TypeElement type : function.classes()) {
            classTemplates.addAll(reader.templates(type));
        }
        for (ReflectedMethod method : function.mainMethods()) {
            if (method.bridged() == null) {
                infer(method);
            } else {
                inferBridge(method, method.bridged());
            }
        }
    }

    /** A fault that only the bridge has would make no sense as a message about the source. */
    private void inferBridge(ReflectedMethod bridge, ExecutableElement bridged) {
        int before = problems.size();
        boolean fits = infer(bridge);
        List<Problem> added = problems.subList(before, problems.size());
        if (fits && !hasError(added)) {
            return;
        }
        added.clear();
        ReflectedMethod declared = new ReflectedMethod(function.mirrors(), bridge.element(), null);
        int accepted = calls.size();
        boolean declarationFits = infer(declared);
        calls.subList(accepted, calls.size()).clear();
        if (!declarationFits || hasError(problems.subList(before, problems.size()))) {
            return;
        }
        String erased = Mirrors.describe(bridge.returnType()) + " " + bridge;
        String owner = Mirrors.ownerOf(bridged).getSimpleName().toString();
        if (bridged.equals(bridge.element())) {
            problems.add(
                    FindingKind.BRIDGE_METHOD.at(
                            function.element(),
                            "Because "
                                    + owner
                                    + " is not public, the compiler repeats its method here without generics or varargs, as "
                                    + erased
                                    + ". Flink cannot use that and rejects every query that calls the function.",
                            "Make " + owner + " public."));
        } else {
            problems.add(
                    FindingKind.BRIDGE_METHOD.at(
                            bridge.element(),
                            "To override the method of "
                                    + owner
                                    + ", the compiler adds the bridge "
                                    + erased
                                    + ". Flink cannot use that and rejects every query that calls the function.",
                            "Keep one final "
                                    + bridged.getSimpleName()
                                    + " in a public base class and let it call a method of another name."));
        }
    }

    /** Adds the calls of a method. Returns false if its shape is wrong, which is reported apart. */
    private boolean infer(ReflectedMethod method) {
        if (Shapes.faultOf(function, method) != null) {
            return false;
        }
        List<Template> templates = new ArrayList<>(classTemplates);
        templates.addAll(reader.templates(method.element()));
        for (Call call :
                new MethodMappings(function, method, templates, reader, problems).calls()) {
            Problem problem = new CallVerifier(function).verify(call);
            if (problem == null) {
                problem = conflictWithEarlier(call);
            }
            if (problem == null) {
                calls.add(call);
            } else {
                problems.add(problem);
            }
        }
        return true;
    }

    private @Nullable Problem conflictWithEarlier(Call call) {
        for (Call earlier : calls) {
            if (earlier.signature().equals(call.signature())
                    && (MethodMappings.differ(List.of(earlier.output()), List.of(call.output()))
                            || MethodMappings.differ(earlier.state(), call.state()))) {
                return FindingKind.AMBIGUOUS_OVERLOADS.at(
                        call.method().element(),
                        call.method()
                                + " and "
                                + earlier.method()
                                + " both take "
                                + call.signature()
                                + " but declare different results or accumulators. Flink rejects every query that calls the function.",
                        "Give them the same result type, or different SQL arguments.");
            }
        }
        return null;
    }
}
