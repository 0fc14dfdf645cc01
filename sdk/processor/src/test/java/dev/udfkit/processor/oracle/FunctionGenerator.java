package dev.udfkit.processor.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a source file whose member class {@code Subject} is a function. It leaves out faults that
 * only a running job shows, such as a wrong type argument, since the oracle runs no job.
 */
final class FunctionGenerator {
    private static final String HEADER =
            """
            import java.math.*;
            import java.time.*;
            import java.util.*;
            import java.util.concurrent.CompletableFuture;
            import java.util.concurrent.atomic.AtomicLong;
            import org.apache.flink.api.java.tuple.Tuple2;
            import org.apache.flink.table.annotation.*;
            import org.apache.flink.table.api.dataview.*;
            import org.apache.flink.table.data.*;
            import org.apache.flink.table.functions.*;
            import org.apache.flink.types.Row;
            import org.apache.flink.util.Collector;
            """;
    private static final String BODY = " { throw new Error(); }\n";

    private final Dice dice;
    private final String name;
    private final TypeGenerator types;
    private final String kind;
    private final boolean aggregating;
    private final Set<String> signatures = new HashSet<>();
    private final List<String> methods = new ArrayList<>();
    private String classHint = "";
    private String output = "";
    private String accumulator = "";

    FunctionGenerator(long seed, String name, boolean flink2) {
        this.dice = new Dice(seed);
        this.name = name;
        this.types = new TypeGenerator(dice, name);
        List<String> kinds =
                new ArrayList<>(
                        List.of(
                                "Scalar",
                                "Scalar",
                                "Scalar",
                                "Table",
                                "Table",
                                "Aggregate",
                                "Aggregate",
                                "Aggregate",
                                "TableAggregate",
                                "AsyncScalar"));
        if (flink2) {
            kinds.addAll(List.of("AsyncTable", "ProcessTable", "ProcessTable"));
        }
        this.kind = dice.pick(kinds);
        this.aggregating = kind.endsWith("Aggregate");
    }

    String write() {
        chooseTypeArguments();
        String base =
                kind
                        + "Function"
                        + (kind.endsWith("Scalar")
                                ? ""
                                : "<" + output + (aggregating ? ", " + accumulator : "") + ">");
        boolean retracts = aggregating && dice.oneIn(2);
        boolean generic = !kind.equals("ProcessTable") && dice.oneIn(6);
        int overloads =
                kind.equals("ProcessTable")
                        ? (dice.reckless() ? 2 : 1)
                        : generic ? 0 : 1 + dice.below(5) / 3 + dice.below(5) / 4;
        for (int i = 0; i < overloads; i++) {
            addOverload(retracts);
        }
        addOtherMethods();
        String members = String.join("", methods);
        String subject =
                classHint
                        + (dice.reckless() ? dice.pick("", "protected ") : "public ")
                        + "static class Subject extends ";
        String classes =
                generic
                        ? genericHierarchy(base, subject, members)
                        : hierarchy(base, subject, members);
        return HEADER
                + "public class "
                + name
                + " {\nstatic <T> T any() { return null; }\n"
                + types.classes()
                + "\n"
                + classes
                + "\n}\n";
    }

    private void chooseTypeArguments() {
        List<String> hinted = new ArrayList<>();
        if (!kind.endsWith("Scalar")) {
            Slot result = dice.oneIn(3) ? types.exact() : new Slot(types.unhinted(2));
            output = result.boxed();
            if (!result.hint().isEmpty() && dice.oneIn(3)) {
                classHint = result.annotation();
            } else if (!result.hint().isEmpty()) {
                hinted.add("output = " + result.annotation());
            }
        }
        if (aggregating) {
            Slot state =
                    dice.oneIn(8)
                            ? types.exact()
                            : new Slot(
                                    dice.oneIn(5) ? types.unhinted(2) : types.structure(1, true));
            accumulator = state.boxed();
            if (!state.hint().isEmpty()) {
                hinted.add("accumulator = " + state.annotation());
            }
        }
        if (!hinted.isEmpty()) {
            classHint += "@FunctionHint(" + String.join(", ", hinted) + ") ";
        }
    }

    private String hierarchy(String base, String subject, String members) {
        String overrides = overrides();
        if (dice.oneIn(5)) {
            // A final method of a hidden base fails only in generated code, which the oracle lacks.
            boolean hidden =
                    (dice.risky() || dice.oneIn(4))
                            && !members.contains("final ")
                            && !members.contains("static ");
            return (hidden ? "" : "public ")
                    + "abstract static class Base extends "
                    + base
                    + " {\n"
                    + members
                    + "}\n"
                    + subject
                    + "Base {\n"
                    + overrides
                    + "}";
        }
        if (dice.reckless()
                && !members.contains("RetractableCollector")
                && !members.contains("Context")) {
            return "public interface Mixin {\n"
                    + members.replaceAll(
                                    "(?m)(^| )(public|private|protected) (static |final )?", " ")
                            .replaceAll("(?m)^(?=.)", "default ")
                    + "}\n"
                    + subject
                    + base
                    + " implements Mixin {\n"
                    + overrides
                    + "}";
        }
        return subject + base + " {\n" + members + overrides + "}";
    }

    /** A base class with a type variable in its main method, which the subject may override. */
    private String genericHierarchy(String base, String subject, String members) {
        String argument = types.unhinted(1);
        String shape = dice.pick("%s", "%s", "List<%s>", "%s[]");
        String result = kind.equals("Scalar") ? dice.pick("%s", "String", "List<%s>") : "void";
        String method = result + " " + mainName() + "(" + lead("String") + shape + " value)";
        boolean isAbstract = dice.reckless();
        boolean overridden = isAbstract || dice.risky();
        String declaration =
                "public "
                        + (isAbstract ? "abstract " : !overridden && dice.oneIn(3) ? "final " : "")
                        + method.replace("%s", "T")
                        + (isAbstract ? ";\n" : BODY);
        String middle =
                dice.oneIn(3) ? "public abstract static class Middle<U> extends Base<U> {}\n" : "";
        return (dice.risky() && !declaration.contains("final ") ? "" : "public ")
                + "abstract static class Base<T> extends "
                + base
                + " {\n"
                + declaration
                + "}\n"
                + middle
                + subject
                + (middle.isEmpty() ? "Base" : "Middle")
                + "<"
                + argument
                + "> {\n"
                + members
                + overrides()
                + (overridden ? "public " + method.replace("%s", argument) + BODY : "")
                + "}";
    }

    private String overrides() {
        String text = aggregating ? "public " + accumulator + " createAccumulator()" + BODY : "";
        return kind.equals("Aggregate")
                ? text + "public " + output + " getValue(" + accumulator + " acc)" + BODY
                : text;
    }

    private String mainName() {
        return aggregating ? "accumulate" : "eval";
    }

    /** The parameter before the SQL arguments, with its comma. */
    private String lead(String result) {
        return switch (kind) {
            case "Aggregate", "TableAggregate" -> accumulator + " acc, ";
            case "AsyncScalar" -> "CompletableFuture<" + result + "> future, ";
            case "AsyncTable" -> "CompletableFuture<Collection<" + output + ">> future, ";
            default -> "";
        };
    }

    private void addOverload(boolean retracts) {
        boolean hintsInputs = !kind.equals("ProcessTable") && dice.oneIn(5);
        List<Slot> inputs = new ArrayList<>();
        for (int count = dice.below(4); count > 0; count--) {
            boolean any =
                    inputs.isEmpty()
                            && (kind.equals("ProcessTable") ? dice.reckless() : dice.oneIn(12));
            inputs.add(
                    any
                            ? new Slot("Object", "inputGroup = InputGroup.ANY")
                            : hintsInputs ? types.exact() : types.verified());
        }
        boolean varArgs =
                !inputs.isEmpty()
                        && (kind.equals("ProcessTable") ? dice.reckless() : dice.oneIn(8))
                        && (hintsInputs || inputs.get(inputs.size() - 1).hint().isEmpty());
        String erased = inputs.stream().map(Slot::erased).collect(Collectors.joining(","));
        if (!signatures.add(erased.replace("[]", ""))) {
            return;
        }
        Slot result =
                kind.equals("Scalar")
                        ? types.verified()
                        : kind.equals("AsyncScalar")
                                ? (dice.oneIn(4) ? types.exact() : new Slot(types.unhinted(2)))
                                : new Slot("void");
        String lead = kind.equals("ProcessTable") ? processTableParameters() : lead(result.boxed());
        if (signatures.size() == 1
                && !kind.equals("ProcessTable")
                && !lead.isEmpty()
                && dice.reckless()) {
            lead =
                    dice.pick(
                            "Object first, ",
                            "Thread first, ",
                            "CompletableFuture first, ",
                            "CompletableFuture<?> first, ",
                            "CompletableFuture<List<"
                                    + (kind.equals("AsyncTable") ? output : "String")
                                    + ">> first, ");
            result = kind.equals("AsyncScalar") ? new Slot("String") : result;
        }
        String hint = hintsInputs ? functionHint(inputs, varArgs) : "";
        String returned =
                kind.equals("Scalar")
                        ? (dice.reckless() ? "void" : result.java())
                        : dice.reckless() ? "String" : "void";
        String written = dice.reckless() ? dice.pick("evl", "evaluate", "acumulate") : mainName();
        // A hint can turn void into a RAW type, which fails only in generated code.
        String resultHint =
                kind.equals("Scalar") && returned.equals("void") ? "" : result.annotation();
        methods.add(
                hint
                        + resultHint
                        + modifiers()
                        + returned
                        + " "
                        + written
                        + parameters(lead, inputs, varArgs, !hintsInputs)
                        + BODY);
        if (retracts && !dice.reckless()) {
            addRetract(inputs, varArgs);
        }
    }

    private String functionHint(List<Slot> inputs, boolean varArgs) {
        List<Slot> hinted = new ArrayList<>(inputs);
        if (dice.risky()) {
            hinted.add(
                    dice.below(hinted.size() + 1),
                    new Slot("", dice.pick("\"INT\"", "\"STRING\"", "\"BIGINT NOT NULL\"")));
            if (dice.oneIn(2)) {
                hinted.remove(dice.below(hinted.size()));
            }
        }
        String text =
                dice.oneIn(3) && !hinted.isEmpty()
                        ? "argument = {"
                                + IntStream.range(0, hinted.size())
                                        .mapToObj(
                                                i ->
                                                        argumentHint(
                                                                hinted.get(i), i, !dice.reckless()))
                                        .collect(Collectors.joining(", "))
                                + "}"
                        : "input = {"
                                + hinted.stream()
                                        .map(Slot::annotation)
                                        .collect(Collectors.joining(", "))
                                + "}";
        if (dice.reckless()) {
            text += ", argumentNames = {\"only\"}";
        }
        String second =
                dice.reckless() && kind.equals("Scalar")
                        ? "@FunctionHint(output = @DataTypeHint(\"INT\")) "
                                + dice.pick(
                                        "", "@FunctionHint(output = @DataTypeHint(\"STRING\")) ")
                        : "";
        return "@FunctionHint(" + text + (varArgs ? ", isVarArgs = true" : "") + ") " + second;
    }

    private String argumentHint(Slot slot, int position, boolean named) {
        String argument = dice.reckless() ? dice.pick("p0", "two words") : "p" + position;
        return "@ArgumentHint("
                + (named ? "name = \"" + argument + "\", " : "")
                + "isOptional = "
                + dice.risky()
                + (slot.hint().isEmpty() ? "" : ", type = " + slot.annotation())
                + ") ";
    }

    private String parameters(String lead, List<Slot> inputs, boolean varArgs, boolean annotated) {
        StringBuilder text = new StringBuilder(lead);
        boolean named = annotated && dice.oneIn(6);
        for (int i = 0; i < inputs.size(); i++) {
            Slot slot = inputs.get(i);
            text.append(
                    named
                            ? argumentHint(slot, i, true)
                                    + (dice.reckless() ? slot.annotation() : "")
                            : annotated ? slot.annotation() : "");
            text.append(slot.java())
                    .append(varArgs && i == inputs.size() - 1 ? "... v" : " v")
                    .append(i)
                    .append(", ");
        }
        return "(" + text.toString().replaceAll(", $", "") + ")";
    }

    private String modifiers() {
        return dice.reckless()
                ? dice.pick("", "private ", "protected ", "public static ")
                : dice.pick("public ", "public ", "public final ");
    }

    private void addRetract(List<Slot> accumulated, boolean varArgs) {
        List<Slot> inputs = new ArrayList<>();
        for (Slot slot : accumulated) {
            inputs.add(
                    dice.risky()
                            ? new Slot(
                                    dice.pick(
                                            "Object",
                                            "Number",
                                            "long",
                                            "Long",
                                            "int",
                                            "String",
                                            slot.boxed()))
                            : slot);
        }
        if (dice.reckless()) {
            inputs.add(new Slot("String"));
        }
        if (signatures.add(
                "retract"
                        + inputs.stream()
                                .map(Slot::erased)
                                .toList()
                                .toString()
                                .replace("[]", ""))) {
            methods.add(
                    modifiers()
                            + (dice.reckless() ? "int" : "void")
                            + " retract"
                            + parameters(lead(""), inputs, varArgs && !dice.risky(), false)
                            + BODY);
        }
    }

    private void addOtherMethods() {
        if (aggregating && dice.oneIn(2)) {
            String others =
                    dice.risky()
                            ? dice.pick("List<%s>", "Collection<%s>", "Iterator<%s>", "%s", "%s[]")
                            : dice.pick(
                                    "Iterable<%s>",
                                    "Iterable<%s>", "Iterable<? extends %s>", "Iterable", "Object");
            methods.add(
                    modifiers()
                            + (dice.reckless() ? accumulator : "void")
                            + " merge("
                            + (dice.reckless() ? "" : lead(""))
                            + others.replace("%s", accumulator)
                            + " others)"
                            + BODY);
        }
        if (kind.equals("TableAggregate") && !dice.reckless()) {
            boolean incremental = dice.oneIn(3);
            String collector =
                    dice.risky()
                            ? dice.pick("List", "Collector", "RetractableCollector")
                            : incremental ? "RetractableCollector" : "Collector";
            methods.add(
                    modifiers()
                            + "void "
                            + (incremental ? "emitUpdateWithRetract(" : "emitValue(")
                            + (dice.reckless() ? "" : lead(""))
                            + collector
                            + "<"
                            + output
                            + "> out)"
                            + BODY);
        }
    }

    /** The context, state and tables of a process table function, and perhaps its timer method. */
    private String processTableParameters() {
        List<String> parameters = new ArrayList<>();
        String state =
                dice.oneIn(2)
                        ? ""
                        : dice.risky()
                                ? dice.pick("Long", "Row", "List<String>")
                                : dice.oneIn(4)
                                        ? "MapView<String, Long>"
                                        : types.structure(0, false);
        if (dice.oneIn(2)) {
            parameters.add("Context context");
        }
        if (!state.isEmpty()) {
            parameters.add(
                    "@StateHint(ttl = \""
                            + (dice.risky()
                                    ? dice.pick("1 week", "soon", "1.5 h", "PT1H")
                                    : dice.pick("", "1 day", "30min", "100"))
                            + "\") "
                            + state
                            + " state");
        }
        int tables = dice.oneIn(6) ? 2 : dice.oneIn(8) && state.isEmpty() ? 0 : 1;
        for (int i = 0; i < tables; i++) {
            String traits =
                    state.isEmpty() && (tables == 1 ? dice.oneIn(2) : dice.risky())
                            ? "ArgumentTrait.ROW_SEMANTIC_TABLE"
                            : "ArgumentTrait.SET_SEMANTIC_TABLE";
            for (String trait :
                    List.of(
                            "OPTIONAL_PARTITION_BY",
                            "PASS_COLUMNS_THROUGH",
                            "SUPPORT_UPDATES",
                            "REQUIRE_UPDATE_BEFORE",
                            "REQUIRE_ON_TIME")) {
                traits += dice.risky() ? ", ArgumentTrait." + trait : "";
            }
            String type =
                    dice.risky()
                            ? dice.pick("String", "Object", "RowData")
                            : dice.oneIn(4) ? types.structure(0, false) : "Row";
            parameters.add(
                    "@ArgumentHint(value = {"
                            + traits
                            + "}, isOptional = "
                            + dice.reckless()
                            + ") "
                            + type
                            + " table"
                            + i);
        }
        if (dice.risky() && !parameters.isEmpty()) {
            Collections.swap(parameters, 0, dice.below(parameters.size()));
        }
        if (dice.oneIn(3) && signatures.add("onTimer")) {
            String taken =
                    dice.risky()
                            ? dice.pick("", "String state", "Object state")
                            : state.isEmpty() ? "" : state + " state";
            methods.add(
                    "public void onTimer("
                            + (dice.pick("OnTimerContext context, ", "Context context, ", "")
                                            + taken)
                                    .replaceAll(", $", "")
                            + ")"
                            + BODY);
        }
        return parameters.stream().map(parameter -> parameter + ", ").collect(Collectors.joining())
                + (!signatures.add("second")
                        ? "Float extra, Float more, Float most, Float last, "
                        : "");
    }
}
