package dev.udfkit.testkit;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.code.Effects;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Lookup;
import dev.udfkit.testkit.internal.core.function.NothingToRun;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.jar.NotGenerated;
import dev.udfkit.testkit.internal.junit.Asserts;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.assertj.core.annotation.CheckReturnValue;
import org.junit.jupiter.api.DynamicTest;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Checks all the functions of a package, so that a new one is tested from the moment it exists:
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicTest> laws() {
 *     return allFunctionsIn("com.example")
 *         .with(JoinedText.class, assertThatAggregate(JoinedText.class).orderSensitive())
 *         .obeyLaws();
 * }
 * }</pre>
 *
 * <p>It finds the concrete SQL functions and DataStream aggregates, nested ones too. Classes of the
 * test's own source folder are left out if there are others, since they are usually fixtures. A
 * function whose code reaches the network, a database or a process, or changes files, is skipped
 * until {@link #with} names it.
 */
@CheckReturnValue
public final class FunctionSuite {
    private final String packageName;
    private final Map<Class<?>, Supplier<Result>> custom = new LinkedHashMap<>();
    private boolean onCluster;

    FunctionSuite(String packageName) {
        this.packageName = packageName;
    }

    /** Checks one function with settings of its own, or with constructor arguments. */
    public FunctionSuite with(Class<?> function, FunctionAssert<?> assertion) {
        custom.put(function, () -> checkNamed(function, assertion));
        return this;
    }

    /** Leaves one function out. Its test shows as skipped, with the reason. */
    public FunctionSuite except(Class<?> function, String reason) {
        if (reason.isBlank()) {
            throw new IllegalArgumentException(
                    "Say why " + function.getSimpleName() + " is not checked.");
        }
        custom.put(function, () -> notRun(function, reason));
        return this;
    }

    /** Also sends every function through the plans of a MiniCluster. */
    public FunctionSuite onCluster() {
        onCluster = true;
        return this;
    }

    /**
     * One test for each function, which validates it with Flink and checks its laws. Fails if there
     * is none.
     */
    public Stream<DynamicTest> obeyLaws() {
        Set<Class<?>> functions = new TreeSet<>(Comparator.comparing(Class::getName));
        functions.addAll(find());
        if (functions.isEmpty()) {
            throw new AssertionError(
                    "There is no Flink function in the package "
                            + packageName
                            + " or below it. Check the package's name.");
        }
        functions.addAll(custom.keySet());
        return functions.stream().map(this::test);
    }

    private DynamicTest test(Class<?> function) {
        Supplier<Result> check = custom.getOrDefault(function, () -> checkByDefault(function));
        return DynamicTest.dynamicTest(
                function.getName().replaceFirst("^" + Pattern.quote(packageName + "."), ""),
                () -> Asserts.require(check.get()));
    }

    private List<Class<?>> find() {
        List<Class<?>> classes =
                ReflectionSupport.findAllClassesInPackage(packageName, type -> true, name -> true);
        NotGenerated.among(
                        classes.stream()
                                .flatMap(
                                        type ->
                                                ClassFile.find(
                                                        type.getClassLoader(), type.getName())
                                                        .stream())
                                .collect(toList()))
                .ifPresent(
                        finding ->
                                Asserts.require(
                                        new Result(Result.Of.FUNCTION, packageName).add(finding)));
        List<Class<?>> found = classes.stream().filter(FunctionSuite::isFunction).collect(toList());
        Object tests =
                StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                        .walk(
                                frames ->
                                        frames.map(StackWalker.StackFrame::getDeclaringClass)
                                                .filter(type -> type != FunctionSuite.class)
                                                .findFirst())
                        .map(FunctionSuite::origin)
                        .orElse("");
        List<Class<?>> shipped =
                found.stream()
                        .filter(function -> !origin(function).equals(tests))
                        .collect(toList());
        return shipped.isEmpty() ? found : shipped;
    }

    private static Object origin(Class<?> type) {
        return String.valueOf(type.getProtectionDomain().getCodeSource());
    }

    private static boolean isFunction(Class<?> type) {
        boolean streamAggregate =
                AggregateFunction.class.isAssignableFrom(type)
                        && Modifier.isPublic(type.getModifiers())
                        && type.getTypeParameters().length == 0;
        return (UserDefinedFunction.class.isAssignableFrom(type) || streamAggregate)
                && !Modifier.isAbstract(type.getModifiers());
    }

    private Result checkNamed(Class<?> function, FunctionAssert<?> assertion) {
        Result declared = FunctionCheck.declaration(assertion.definition, assertion.options);
        if (!declared.passes()) {
            return declared.about(function);
        } else if (!declared.name().equals(function.getName())) {
            throw new IllegalArgumentException(
                    "The assertion for "
                            + function.getName()
                            + " checks "
                            + declared.name()
                            + " instead.");
        }
        return check(assertion.definition, assertion.options);
    }

    private Result checkByDefault(Class<?> function) {
        if (Lookup.isOne(function)) {
            return notRun(
                    function,
                    String.format(
                            "A lookup function gets its types from its connector. Name them:\n\n  .with(%1$s.class, assertThatLookup(%1$s.class)%2$s)",
                            function.getSimpleName(), Lookup.SETTINGS));
        }
        Definition definition = Definition.of(FunctionKind.of(function), function);
        String name = definition.name();
        String naming = String.format("\n\n  .with(%s.class, %s(", name, definition.kind().entry());
        Effects effects = FunctionCode.of(function).effects();
        Optional<String> unasked = effects.whyNotToRunUnasked();
        if (unasked.isPresent()) {
            String reason = name + " was not run, because it " + unasked.get() + ".";
            String remedy =
                    effects.harm().isPresent()
                            ? " To run it, name it and choose the values of each argument:"
                                    + naming
                                    + name
                                    + ".class).withValues(0, first, second))"
                            : " The laws would do so thousands of times. To allow that, name it:"
                                    + naming
                                    + name
                                    + ".class))";
            return notRun(function, reason + remedy);
        } else if (Definition.needsArguments(function)) {
            String reason =
                    name + " has no public constructor without arguments. Say how to make it:";
            return Result.ofFunction(function)
                    .add(Finding.ofText("", reason + naming + "() -> new " + name + "(...)))"));
        }
        Result result = check(definition, Options.NONE);
        return result.stoppedBy()
                .filter(NothingToRun.class::isInstance)
                .map(why -> notRun(function, String.valueOf(why.getMessage())))
                .orElse(result);
    }

    private Result check(Definition definition, Options options) {
        return FunctionCheck.laws(
                definition,
                onCluster
                                && options.find(Options.PLANS).isEmpty()
                                && options.find(Options.LOOKUP_ROW).isEmpty()
                        ? options.with(Options.PLANS, Set.of())
                        : options);
    }

    private static Result notRun(Class<?> function, String reason) {
        return Result.ofFunction(function).add(Finding.ofText("", reason).ranked(Grade.NOT_RUN));
    }
}
